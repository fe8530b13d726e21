// One session twice over: a wasp walks east, as a capture has it and as a client logged it.
import { create, position } from "../capture/testing/messages";
import { Session } from "../capture/testing/session";
import { type UpdateSpec, updateLine, WASP } from "./openac-lines";

/** Packet `n` comes `n` seconds after the first, which is 5 s into the capture. */
export const FIRST_PACKET_SECONDS = 5;
export const xOf = (n: number): number => 12 + (n % 16) / 2 + Math.floor(n / 16) / 64;

const range = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, n) => from + n);

export function walkCapture(from: number, to: number, session = Session.loggedIn()): Session {
  if (from === 0)
    session.server(FIRST_PACKET_SECONDS - 1, create(WASP, { name: "Wasp", at: { x: 12, y: 20, z: 50 } }));
  for (const n of range(from, to))
    session.server(
      FIRST_PACKET_SECONDS + n,
      position(WASP, { x: xOf(n), y: 20, z: 50 }, { position: n + 1 }),
    );
  return session;
}

/** By default the log's clock wraps after three packets. */
export const walkLog = (
  from: number,
  to: number,
  change = (_n: number): Partial<UpdateSpec> => ({}),
): string[] =>
  range(from, to).map((n) =>
    updateLine({
      t: n - 3,
      seq: `1/${n + 1}/0/0`,
      server: [xOf(n), 20],
      before: [xOf(n) - 0.25, 20.25],
      ...(n === 0 && { handling: "jump (first update)", after: [xOf(n), 20] }),
      ...change(n),
    }),
  );
