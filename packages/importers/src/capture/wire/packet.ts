import { wholeViewOf } from "../file/bytes";
import { FieldReader, Malformed } from "./field-reader";

export interface Fragment {
  /** The id has 64 bits: retail reuses the low word, and counts up a stamp in the high one. */
  readonly idLow: number;
  readonly idHigh: number;
  readonly count: number;
  readonly index: number;
  readonly data: Uint8Array;
}

export interface Packet {
  readonly bytes: number;
  /** Absent from a bare acknowledgement or request, which repeats the number before it. */
  readonly sequence: number | undefined;
  readonly retransmitted: boolean;
  readonly loginRequest: boolean;
  /** The server's first word on a connection. */
  readonly connectRequest: boolean;
  /** Sequence numbers that its sender asks for again, and those that it will not send again. */
  asksFor: readonly number[] | undefined;
  refuses: readonly number[] | undefined;
  /** The sender's clock, which the other side echoes with the seconds for which it held it. */
  echoRequest: number | undefined;
  echo: { readonly clock: number; readonly held: number } | undefined;
  disconnect: { readonly error: number | undefined } | undefined;
  readonly fragments: Fragment[];
}

const HEADER_BYTES = 20;
const FRAGMENT_HEADER_BYTES = 16;
const Flag = {
  Retransmission: 0x1,
  MaskedChecksum: 0x2,
  Fragments: 0x4,
  Disconnect: 0x8000,
  LoginRequest: 0x10000,
  ConnectRequest: 0x40000,
} as const;
const NUMBERED = Flag.Retransmission | Flag.MaskedChecksum | Flag.Fragments;

type ReadHeader = (reader: FieldReader, packet: Packet) => void;

const sequences = (reader: FieldReader): number[] => reader.list(reader.u32(), () => reader.u32());

const readError: ReadHeader = (reader, packet) => {
  packet.disconnect = { error: reader.u32() || undefined };
  reader.skip(4);
};

/** In the order sent. A number is so many bytes passed over unread, as several hold cookies and key seeds. */
// biome-ignore format: a table
const OPTIONAL_HEADERS: readonly (readonly [flag: number, read: number | ReadHeader])[] = [
  [0x00000100, 8], // ServerSwitch
  [0x00000200, 16], // LogonServerAddr
  [0x00000800, 32], // Referral
  [0x00001000, (reader, packet) => { packet.asksFor = sequences(reader); }],
  [0x00002000, (reader, packet) => { packet.refuses = sequences(reader); }],
  [0x00004000, 4], // Ack
  [0x00020000, 8], // WorldLoginRequest
  [0x00040000, 32], // ConnectRequest
  [0x00080000, 8], // ConnectResponse
  [0x00100000, readError], // NetError, which refuses a connection
  [0x00200000, readError], // NetErrorDisconnect
  [0x00400000, 8], // Command
  [0x01000000, 8], // TimeSync
  [0x02000000, (reader, packet) => { packet.echoRequest = reader.f32(); }],
  [0x04000000, (reader, packet) => { packet.echo = { clock: reader.f32(), held: reader.f32() }; }],
  [0x08000000, 6], // Flow
];
const ANY_OPTIONAL_HEADER = OPTIONAL_HEADERS.reduce((all, [flag]) => all | flag, 0);

export const isGamePacket = (payload: Uint8Array): boolean =>
  payload.length >= HEADER_BYTES &&
  wholeViewOf(payload).getUint16(payload.byteOffset + 16, true) + HEADER_BYTES === payload.length;

function readFragment(reader: FieldReader): Fragment {
  const idLow = reader.u32();
  const idHigh = reader.u32();
  const count = reader.u16();
  const size = reader.u16();
  const index = reader.u16();
  reader.skip(2);
  if (size < FRAGMENT_HEADER_BYTES) throw new Malformed("a fragment is smaller than its own header");
  if (index >= count) throw new Malformed("a fragment's index is past its message's count");
  return { idLow, idHigh, count, index, data: reader.take(size - FRAGMENT_HEADER_BYTES) };
}

/** Throws `Malformed`. */
export function readPacket(payload: Uint8Array): Packet {
  if (!isGamePacket(payload)) throw new Malformed("its size field does not match its length");
  const reader = new FieldReader(payload);
  const sequence = reader.u32();
  const flags = reader.u32();
  reader.skip(HEADER_BYTES - 8);
  const packet: Packet = {
    bytes: payload.length,
    sequence: flags & NUMBERED ? sequence : undefined,
    retransmitted: (flags & Flag.Retransmission) !== 0,
    loginRequest: (flags & Flag.LoginRequest) !== 0,
    connectRequest: (flags & Flag.ConnectRequest) !== 0,
    asksFor: undefined,
    refuses: undefined,
    echoRequest: undefined,
    echo: undefined,
    disconnect: flags & Flag.Disconnect ? { error: undefined } : undefined,
    fragments: [],
  };
  // The rest of a login request is the account and its password.
  if (packet.loginRequest) return packet;

  if (flags & ANY_OPTIONAL_HEADER) {
    for (const header of OPTIONAL_HEADERS) {
      if (!(flags & header[0])) continue;
      if (typeof header[1] === "number") reader.skip(header[1]);
      else header[1](reader, packet);
    }
  }
  while (flags & Flag.Fragments && reader.left > 0) packet.fragments.push(readFragment(reader));
  if (reader.left > 0) throw new Malformed(`its flags do not account for ${reader.left} bytes`);
  return packet;
}
