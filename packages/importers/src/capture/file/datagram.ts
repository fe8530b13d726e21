// In-client loggers invent the layers under the game's: the IP length, TTL and both checksums are 0.
// So only the UDP length is trusted, and a strict network parser would refuse every record.
import { hashOf } from "./bytes";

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

/** Big-endian, as all below the game is. */
const u8 = (frame: Uint8Array, at: number): number => frame[at] as number;
const u16 = (frame: Uint8Array, at: number): number => (u8(frame, at) << 8) | u8(frame, at + 1);
const u32 = (frame: Uint8Array, at: number): number => u16(frame, at) * 0x10000 + u16(frame, at + 2);

export const isKnownLinkType = (linkType: number): boolean => LINK_LAYERS.has(linkType);

function ipHeaderOffset(frame: Uint8Array, linkType: number): number | undefined {
  const link = LINK_LAYERS.get(linkType);
  if (!link || frame.length < link.bytes) return undefined;
  let offset = link.bytes;
  if (link.protocolAt === undefined) return offset;
  let protocol = u16(frame, link.protocolAt);
  while (ETHER_VLAN_TAGS.includes(protocol) && offset + 4 <= frame.length) {
    protocol = u16(frame, offset + 2);
    offset += 4;
  }
  return ETHER_IP.includes(protocol) ? offset : undefined;
}

interface IpHeader {
  readonly source: number;
  readonly destination: number;
  readonly udpAt: number;
}

function readIpv4(frame: Uint8Array, at: number): IpHeader | undefined {
  const length = (u8(frame, at) & 15) * 4;
  const startsDatagram = (u16(frame, at + 6) & IP_FRAGMENT_OFFSET) === 0;
  if (u8(frame, at + 9) !== IP_UDP || !startsDatagram || length < IPV4_HEADER_BYTES) return undefined;
  return { source: u32(frame, at + 12), destination: u32(frame, at + 16), udpAt: at + length };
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
  const at = ipHeaderOffset(frame, linkType);
  if (at === undefined || at + IPV4_HEADER_BYTES > frame.length) return undefined;
  const version = u8(frame, at) >> 4;
  const ip = version === 4 ? readIpv4(frame, at) : version === 6 ? readIpv6(frame, at) : undefined;
  if (!ip || ip.udpAt + UDP_HEADER_BYTES > frame.length) return undefined;
  const { udpAt } = ip;
  const end = udpAt + u16(frame, udpAt + 4);
  return {
    source: { address: ip.source, port: u16(frame, udpAt) },
    destination: { address: ip.destination, port: u16(frame, udpAt + 2) },
    payload: frame.subarray(udpAt + UDP_HEADER_BYTES, end),
    cut: end > frame.length,
  };
}
