// The one reader of `[tag] key=value` lines. It never refuses a line: what it cannot type stays text.
import type { Field } from "@dreamscope/core";
import { readValue } from "./values";

export interface LineField extends Field {
  /** As the log wrote it. */
  readonly raw: string;
}

export interface TaggedLine {
  readonly tag: string;
  /** From the tag onwards. */
  readonly text: string;
  /** A key that comes again is numbered (`cell`, `cell2`), and `a->b` gives `key` and `key.to`. */
  readonly fields: readonly LineField[];
  /** What stands between the pairs. */
  readonly words: readonly string[];
}

const CLOCK = String.raw`[-\d:.,/+TZ]*\d[-\d:.,/+TZ]*(?:ms|s)?|[AP]M|UTC|(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\b`;
const LEVEL =
  "TRACE|TRC|VERBOSE|VRB|DEBUG|DBG|INFO?|INFORMATION|WARN|WARNING|WRN|ERR|ERROR|FATAL|FTL|CRITICAL";
const PREFIX_WORD = new RegExp(`^(?:${CLOCK}|${LEVEL}|[-:]?)$`, "i");
/** A timestamp, a level and a debugger's prompt together are shorter than this. */
const LONGEST_PREFIX = 80;
const TAG = /\[([A-Za-z][\w.+/-]{0,63})\](?=\s|$)/g;

const LEVEL_TAG = new RegExp(`^(?:${LEVEL})$`, "i");
/** Probes are in lower case or all in capitals. Chat's channels, which plugins and servers add to, are capitalised. */
const CAPITALISED = /^[A-Z][a-z]+$/;
const CHAT_TAG = /^(chat|general|trade|lfg|roleplay|society|allegiance|fellowship|tell|say|emote)$/i;
const SPEECH = / (says?|tells? \S+), "/;
/** OpenAC's launcher has this put before chat. */
export const CONSOLE_MARK = "\u001e";

/** Whether the text is no more than what a shell, a logger or a debugger puts before a line. */
export const isLinePrefix = (text: string): boolean =>
  text.length <= LONGEST_PREFIX && text.split(/[\s[\]|>]+/).every((word) => PREFIX_WORD.test(word));

/** A known tag is also found behind other output that lacked its line ending, which is not kept. */
function findTag(
  line: string,
  isKnown: (tag: string) => boolean,
): { tag: string; start: number } | undefined {
  let found: { tag: string; start: number } | undefined;
  for (const { 0: whole, 1: tag = "", index: start } of line.matchAll(TAG)) {
    const opensLine = start === 0 || isLinePrefix(line.slice(0, start));
    const isBehindOutput = (): boolean =>
      !found && /^ \w+=/.test(line.slice(start + whole.length)) && !SPEECH.test(line.slice(0, start));
    if (isKnown(tag) && (opensLine || isBehindOutput())) return { tag, start };
    if (opensLine && (CAPITALISED.test(tag) || CHAT_TAG.test(tag)) && !LEVEL_TAG.test(tag)) return undefined;
    if (opensLine && !LEVEL_TAG.test(tag)) found = { tag, start };
    else if (found) break;
  }
  return found && !SPEECH.test(line) ? found : undefined;
}

/** Splits at spaces, except inside a vector, whose numbers may be padded. */
const TOKEN = /(?:\([-−+\d\s.,;eEaN∞]{1,200}\)|\S)+/g;
const PAIR = /^([A-Za-z_][\w.]*)=(.*)$/;

export const tokensOf = (body: string): string[] => body.match(TOKEN) ?? [];

export const isNumeric = ({ value }: LineField): boolean => typeof value === "number" || Array.isArray(value);

/** Whether the value is a number, a vector, an id, a flag or absent, and so holds no text. */
export const isData = ({ value, raw }: LineField): boolean =>
  typeof value !== "string" || /^(0x[0-9a-f]{1,8}|[-−+]?(NaN|Infinity|∞))$/i.test(raw);

export function readPairs(body: string): Pick<TaggedLine, "fields" | "words"> {
  const fields: LineField[] = [];
  const words: string[] = [];
  const uses = new Map<string, number>();
  const add = (name: string, text: string) => {
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    const key = use === 1 ? name : `${name}${use}`;
    const [raw = "", after] = text.split("->", 2);
    fields.push({ key, raw, value: readValue(raw) });
    if (after !== undefined) fields.push({ key: `${key}.to`, raw: after, value: readValue(after) });
  };
  for (const token of tokensOf(body)) {
    const [, key, value = ""] = PAIR.exec(token) ?? [];
    if (key === undefined) words.push(token);
    else if (!PAIR.test(value)) add(key, value);
    else {
      for (const member of value.split(/,(?=[A-Za-z]\w{0,63}=)/)) {
        const [, name, inner = ""] = PAIR.exec(member) ?? [];
        add(`${key}.${name}`, inner);
      }
    }
  }
  return { fields, words };
}

export function readTaggedLine(line: string, isKnown: (tag: string) => boolean): TaggedLine | undefined {
  const found = line.startsWith(CONSOLE_MARK) ? undefined : findTag(line, isKnown);
  if (!found) return undefined;
  const text = line.slice(found.start).trimEnd();
  return { tag: found.tag, text, ...readPairs(text.slice(found.tag.length + 2)) };
}

const shapeOf = (text: string): string =>
  text
    .replace(/0x[0-9a-f]+/gi, (id) => "#".repeat(id.length))
    .replace(/[-−]?\d+([.,]\d+)?/g, "0")
    .replace(/=(True|False)\b/g, "=?");

/** For a last line with no line ending: whether it stops inside a value, or before an earlier line of its tag did. */
export function isCutShort(text: string, earlier: string | undefined): boolean {
  const opened = (open: string, close: string) => text.lastIndexOf(open) > text.lastIndexOf(close);
  if (opened("(", ")") || opened("[", "]") || /=(0x|[-−]?\d+[.,])?$/.test(text)) return true;
  const [shape, whole] = [shapeOf(text), shapeOf(earlier ?? "")];
  return whole.length > shape.length && whole.startsWith(shape);
}
