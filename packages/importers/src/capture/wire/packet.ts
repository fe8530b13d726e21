import { viewOf } from "@dreamscope/core";
import { Cursor, Malformed } from "./cursor";

export interface Fragment {
  /** All 64 bits: retail reuses the low word, and counts up a stamp in the high one. */
  readonly messageId: string;
  readonly count: number;
  readonly index: number;
  readonly data: Uint8Array;
}

interface Packet {
  readonly retransmitted: boolean;
  readonly loginRequest: boolean;
  readonly fragments: readonly Fragment[];
}

const HEADER_BYTES = 20;
const FRAGMENT_HEADER_BYTES = 16;
const Flag = { Retransmission: 0x1, Fragments: 0x4, LoginRequest: 0x10000 } as const;

/** In the order sent. Several hold cookies and key seeds, so all are passed over unread. */
const OPTIONAL_HEADERS: readonly (readonly [flag: number, bytes: number | "list"])[] = [
  [0x00000100, 8], // ServerSwitch
  [0x00000200, 16], // LogonServerAddr
  [0x00000800, 32], // Referral
  [0x00001000, "list"], // RequestRetransmit
  [0x00002000, "list"], // RejectRetransmit
  [0x00004000, 4], // Ack
  [0x00020000, 8], // WorldLoginRequest
  [0x00040000, 32], // ConnectRequest
  [0x00080000, 8], // ConnectResponse
  [0x00100000, 8], // NetError
  [0x00200000, 8], // NetErrorDisconnect
  [0x00400000, 8], // Command
  [0x01000000, 8], // TimeSync
  [0x02000000, 4], // EchoRequest
  [0x04000000, 8], // EchoResponse
  [0x08000000, 6], // Flow
];

export const isGamePacket = (payload: Uint8Array): boolean =>
  payload.length >= HEADER_BYTES && viewOf(payload).getUint16(16, true) + HEADER_BYTES === payload.length;

const hex = (word: number): string => word.toString(16).toUpperCase().padStart(8, "0");

function readFragment(cursor: Cursor): Fragment {
  const low = cursor.u32();
  const messageId = `0x${hex(cursor.u32())}${hex(low)}`;
  const [count, size, index] = [cursor.u16(), cursor.u16(), cursor.u16()];
  cursor.skip(2);
  if (size < FRAGMENT_HEADER_BYTES) throw new Malformed("a fragment is smaller than its own header");
  if (index >= count) throw new Malformed("a fragment's index is past its message's count");
  return { messageId, count, index, data: cursor.take(size - FRAGMENT_HEADER_BYTES) };
}

/** Throws `Malformed`. */
export function readPacket(payload: Uint8Array): Packet {
  if (!isGamePacket(payload)) throw new Malformed("its size field does not match its length");
  const cursor = new Cursor(payload);
  cursor.skip(4);
  const flags = cursor.u32();
  cursor.skip(HEADER_BYTES - 8);
  const retransmitted = (flags & Flag.Retransmission) !== 0;
  // The rest of a login request is the account and its password.
  if (flags & Flag.LoginRequest) return { retransmitted, loginRequest: true, fragments: [] };

  for (const [flag, bytes] of OPTIONAL_HEADERS) {
    if (flags & flag) cursor.skip(bytes === "list" ? 4 * cursor.u32() : bytes);
  }
  const fragments: Fragment[] = [];
  while (flags & Flag.Fragments && cursor.left > 0) fragments.push(readFragment(cursor));
  if (cursor.left > 0) throw new Malformed(`its flags do not account for ${cursor.left} bytes`);
  return { retransmitted, loginRequest: false, fragments };
}
