import { isDebuggerTag, KEY_MEANINGS, keyMeanings, readPairs } from "@dreamscope/importers";
import { filesAwaitingOffset } from "@dreamscope/importers/own-clock";
import type { Run } from "../../worker/runs";
import { yieldToEventLoop } from "../../worker/scheduling";

export interface DebuggerKey {
  readonly tag: string;
  readonly key: string;
  /** Its first value, as the log wrote it and as it is read now. */
  readonly raw: string;
  readonly read: string;
  /** What it is taken to mean when the user has not said. */
  readonly guess: string | undefined;
}

export interface ImportChoices {
  readonly meanings: Readonly<Record<string, string>>;
  readonly keys: readonly DebuggerKey[];
  /** Files with a clock of their own: those left out, and those that have an offset. */
  readonly clocks: readonly string[];
}

/** A breakpoint prints the same keys each time, so this many of its lines show them all. */
const LINES_A_TAG = 50;
const MOST_KEYS = 200;

async function importChoices({ recording, signal }: Run): Promise<ImportChoices> {
  const guessOf = keyMeanings();
  const keys = new Map<string, DebuggerKey>();
  const lines = new Map<string, number>();
  for await (const events of recording.read({}, ["log"])) {
    await yieldToEventLoop();
    signal.throwIfAborted();
    for (const event of events) {
      if (event.type !== "log" || !isDebuggerTag(event.tag) || event.tag === "fcl") continue;
      const { tag, text, fields } = event;
      const seen = lines.get(tag) ?? 0;
      if (seen >= LINES_A_TAG) continue;
      lines.set(tag, seen + 1);
      for (const { key, raw } of readPairs(text).fields) {
        if (keys.has(`${tag}.${key}`) || keys.size >= MOST_KEYS) continue;
        const read = String(fields.findLast((field) => field.key === key)?.value ?? raw);
        keys.set(`${tag}.${key}`, { tag, key, raw, read, guess: guessOf(tag, key) });
      }
    }
  }
  const { manifest } = recording;
  const clocks = [...filesAwaitingOffset(manifest), ...Object.keys(manifest.options.offsets ?? {})];
  return { meanings: KEY_MEANINGS, keys: [...keys.values()], clocks };
}

export const services = { importChoices };
type OwnServices = typeof services;

declare module "../../worker/protocol" {
  interface Services extends OwnServices {}
}
