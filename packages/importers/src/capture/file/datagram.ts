// In-client loggers invent the layers under the game's: the IP length, TTL and both checksums are 0.
// So only the UDP length is trusted, and a strict network parser would refuse every record.
import { viewOf } from "@dreamscope/core";
import { hashOf } from "./hash";

export interface Datagram {
  readonly source: Endpoint;
  readonly destination: Endpoint;
  readonly payload: Uint8Array;
  /** The record holds less than the UDP header promises. */
  readonly cut: boolean;
}

interface Endpoint {
  /** Only for telling hosts apart: an IPv4 address, or a hash of an IPv6 one from 2^32 up. */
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

const ETHER_IP = [0x0800, 0x86dd];
const ETHER_VLAN_TAGS = [0x8100, 0x88a8];
const IP_UDP = 17;
const IPV4_HEADER_BYTES = 20;
const IPV6_HEADER_BYTES = 40;
/** Hop-by-hop options, routing and destination options, which share one form. */
const IPV6_OPTIONS = [0, 43, 60];
const IP_FRAGMENT_OFFSET = 0x1fff;
const UDP_HEADER_BYTES = 8;

export const isKnownLinkType = (linkType: number): boolean => LINK_LAYERS.has(linkType);

function ipHeaderOffset(view: DataView, linkType: number): number | undefined {
  const link = LINK_LAYERS.get(linkType);
  if (!link || view.byteLength < link.bytes) return undefined;
  let offset = link.bytes;
  if (link.protocolAt === undefined) return offset;
  let protocol = view.getUint16(link.protocolAt);
  while (ETHER_VLAN_TAGS.includes(protocol) && offset + 4 <= view.byteLength) {
    protocol = view.getUint16(offset + 2);
    offset += 4;
  }
  return ETHER_IP.includes(protocol) ? offset : undefined;
}

interface IpHeader {
  readonly source: number;
  readonly destination: number;
  readonly udpAt: number;
}

function readIpv4(view: DataView, at: number): IpHeader | undefined {
  const length = (view.getUint8(at) & 15) * 4;
  const startsDatagram = (view.getUint16(at + 6) & IP_FRAGMENT_OFFSET) === 0;
  if (view.getUint8(at + 9) !== IP_UDP || !startsDatagram || length < IPV4_HEADER_BYTES) return undefined;
  return { source: view.getUint32(at + 12), destination: view.getUint32(at + 16), udpAt: at + length };
}

function readIpv6(frame: Uint8Array, at: number): IpHeader | undefined {
  let protocol = frame[at + 6];
  let udpAt = at + IPV6_HEADER_BYTES;
  while (protocol !== undefined && IPV6_OPTIONS.includes(protocol)) {
    protocol = frame[udpAt];
    udpAt += 8 + 8 * (frame[udpAt + 1] ?? 0);
  }
  if (protocol !== IP_UDP) return undefined;
  const address = (from: number): number => 2 ** 32 + hashOf(frame.subarray(from, from + 16));
  return { source: address(at + 8), destination: address(at + 24), udpAt };
}

/** Undefined for anything but UDP. */
export function datagramIn(frame: Uint8Array, linkType: number): Datagram | undefined {
  const view = viewOf(frame);
  const at = ipHeaderOffset(view, linkType);
  if (at === undefined || at + IPV4_HEADER_BYTES > frame.length) return undefined;
  const version = view.getUint8(at) >> 4;
  const ip = version === 4 ? readIpv4(view, at) : version === 6 ? readIpv6(frame, at) : undefined;
  if (!ip || ip.udpAt + UDP_HEADER_BYTES > frame.length) return undefined;
  const { udpAt } = ip;
  const end = udpAt + view.getUint16(udpAt + 4);
  return {
    source: { address: ip.source, port: view.getUint16(udpAt) },
    destination: { address: ip.destination, port: view.getUint16(udpAt + 2) },
    payload: frame.subarray(udpAt + UDP_HEADER_BYTES, end),
    cut: end > frame.length,
  };
}
