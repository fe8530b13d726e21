import { joinBytes } from "@dreamscope/core";
import type { Direction } from "./message";
import type { Fragment } from "./packet";

/** Repeats come within seconds. Remembering ids in two turns of this size keeps memory flat. */
const REMEMBERED_IDS = 100_000;

export interface Incomplete<Arrival> {
  readonly direction: Direction;
  readonly messageId: string;
  readonly expected: number;
  readonly pieces: Map<number, Uint8Array>;
  /** When its first fragment came. */
  readonly arrival: Arrival;
}

interface Reassembler<Arrival> {
  add(
    fragment: Fragment,
    direction: Direction,
    connection: string,
    arrival: Arrival,
  ): Uint8Array | "waiting" | "duplicate" | "conflict";
  /** Forgets every id, and returns the messages that never completed. */
  restart(): Incomplete<Arrival>[];
}

export function createReassembler<Arrival>(): Reassembler<Arrival> {
  const incomplete = new Map<string, Incomplete<Arrival>>();
  let complete = new Set<string>();
  let completeEarlier = new Set<string>();

  function markComplete(key: string): void {
    if (complete.size >= REMEMBERED_IDS) [completeEarlier, complete] = [complete, new Set()];
    complete.add(key);
    incomplete.delete(key);
  }

  return {
    add({ messageId, count, index, data }, direction, connection, arrival) {
      const key = `${direction} ${connection} ${messageId}`;
      if (complete.has(key) || completeEarlier.has(key)) return "duplicate";
      const begun = incomplete.get(key);
      if (begun && begun.expected !== count) return "conflict";
      if (count === 1) {
        markComplete(key);
        return data;
      }
      const pieces = begun?.pieces ?? new Map<number, Uint8Array>();
      if (!begun) incomplete.set(key, { direction, messageId, expected: count, pieces, arrival });
      if (pieces.has(index)) return "duplicate";
      // A copy, so that a message that never completes does not hold on to its whole stretch of the file.
      pieces.set(index, data.slice());
      if (pieces.size < count) return "waiting";
      markComplete(key);
      return joinBytes([...pieces].sort(([a], [b]) => a - b).map(([, piece]) => piece));
    },
    restart() {
      const lost = [...incomplete.values()];
      incomplete.clear();
      complete.clear();
      completeEarlier.clear();
      return lost;
    },
  };
}
