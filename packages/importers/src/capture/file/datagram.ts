// In-client loggers invent the layers under the game's: the IP length, TTL and both checksums are 0.
// So only the UDP length is trusted, and a strict network parser would refuse every record.
import { viewOf } from "@dreamscope/core";

export interface Datagram {
  readonly source: Endpoint;
  readonly destination: Endpoint;
  readonly payload: Uint8Array;
  /** The record holds less than the UDP header promises. */
  readonly cut: boolean;
}

interface Endpoint {
  readonly address: number;
  readonly port: number;
}

/** The bytes before the IP header, and where among them the protocol is named. */
const LINK_LAYERS = new Map<number, { readonly bytes: number; readonly protocolAt?: number }>([
  [0, { bytes: 4 }], // loopback, as Npcap and BSD write it
  [1, { bytes: 14, protocolAt: 12 }], // Ethernet
  [101, { bytes: 0 }], // raw IP
  [108, { bytes: 4 }], // OpenBSD loopback
  [113, { bytes: 16, protocolAt: 14 }], // Linux cooked
  [228, { bytes: 0 }], // raw IPv4
  [276, { bytes: 20, protocolAt: 0 }], // Linux cooked, version 2
]);

const ETHER_IPV4 = 0x0800;
const ETHER_VLAN_TAGS = [0x8100, 0x88a8];
const IP_UDP = 17;
const IP_HEADER_BYTES = 20;
const IP_FRAGMENT_OFFSET = 0x1fff;
const UDP_HEADER_BYTES = 8;

export const isKnownLinkType = (linkType: number): boolean => LINK_LAYERS.has(linkType);

function ipHeaderOffset(view: DataView, linkType: number): number | undefined {
  const link = LINK_LAYERS.get(linkType);
  if (!link || view.byteLength < link.bytes) return undefined;
  let offset = link.bytes;
  let protocol = link.protocolAt === undefined ? ETHER_IPV4 : view.getUint16(link.protocolAt);
  while (ETHER_VLAN_TAGS.includes(protocol) && offset + 4 <= view.byteLength) {
    protocol = view.getUint16(offset + 2);
    offset += 4;
  }
  return protocol === ETHER_IPV4 ? offset : undefined;
}

/** Undefined for anything but UDP over IPv4. */
export function datagramIn(frame: Uint8Array, linkType: number): Datagram | undefined {
  const view = viewOf(frame);
  const ip = ipHeaderOffset(view, linkType);
  if (ip === undefined || ip + IP_HEADER_BYTES > frame.length) return undefined;
  const first = view.getUint8(ip);
  const udp = ip + (first & 15) * 4;
  const startsDatagram = (view.getUint16(ip + 6) & IP_FRAGMENT_OFFSET) === 0;
  if (first >> 4 !== 4 || view.getUint8(ip + 9) !== IP_UDP || !startsDatagram) return undefined;
  if (udp < ip + IP_HEADER_BYTES || udp + UDP_HEADER_BYTES > frame.length) return undefined;
  const end = udp + view.getUint16(udp + 4);
  return {
    source: { address: view.getUint32(ip + 12), port: view.getUint16(udp) },
    destination: { address: view.getUint32(ip + 16), port: view.getUint16(udp + 2) },
    payload: frame.subarray(udp + UDP_HEADER_BYTES, end),
    cut: end > frame.length,
  };
}
