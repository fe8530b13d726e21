import { formatId, joinBytes } from "@dreamscope/core";
import { hashOf } from "../file/bytes";
import type { Arrival } from "./arrival";
import type { Fragment } from "./packet";

/** Retail repeats a message even minutes later. Remembering ids in two turns of this many keeps memory flat. */
const REMEMBERED_IDS = 20_000;

type Key = number | string;

/** ACE's high word never changes, and a number is a much quicker key than a text. */
const keyOf = (high: number, low: number): Key => (high === 0x80000000 ? low | 0 : `${high | 0} ${low | 0}`);

export interface Incomplete {
  readonly messageId: string;
  readonly expected: number;
  readonly fragments: Map<number, Uint8Array>;
  /** When its first fragment came. */
  readonly arrival: Arrival;
}

/** For one direction of one connection. */
export class Reassembler {
  private readonly incomplete = new Map<Key, Incomplete>();
  /** With a sign of each message's content: a later session whose start the capture missed uses the ids again. */
  private complete = new Map<Key, number>();
  private completeEarlier = new Map<Key, number>();

  add(fragment: Fragment, arrival: Arrival): Uint8Array | "waiting" | "duplicate" | "conflict" {
    const { idLow, idHigh, count, index, data } = fragment;
    const key = keyOf(idHigh, idLow);
    const content = count === 1 ? hashOf(data) >> 2 : count;
    if ((this.complete.get(key) ?? this.completeEarlier.get(key)) === content) return "duplicate";
    const begun = this.incomplete.size > 0 ? this.incomplete.get(key) : undefined;
    if (begun && begun.expected !== count) return "conflict";
    if (count === 1) {
      this.markComplete(key, content);
      return data;
    }
    const fragments = begun?.fragments ?? new Map<number, Uint8Array>();
    if (!begun) {
      const { file, record, seconds } = arrival;
      const messageId = formatId(idHigh) + formatId(idLow).slice(2);
      this.incomplete.set(key, { messageId, expected: count, fragments, arrival: { file, record, seconds } });
    }
    if (fragments.has(index)) return "duplicate";
    // A copy, so that a message that never completes does not hold on to its whole stretch of the file.
    fragments.set(index, data.slice());
    if (fragments.size < count) return "waiting";
    this.markComplete(key, content);
    this.incomplete.delete(key);
    return joinBytes([...fragments].sort(([a], [b]) => a - b).map(([, bytes]) => bytes));
  }

  unfinished(): Iterable<Incomplete> {
    return this.incomplete.values();
  }

  private markComplete(key: Key, content: number): void {
    if (this.complete.size >= REMEMBERED_IDS)
      [this.completeEarlier, this.complete] = [this.complete, new Map()];
    this.complete.set(key, content);
  }
}
