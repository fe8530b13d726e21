// The log also holds the client's standard output, so a line is kept only if it is shown to be a diagnostic.
// Chat can look like a tag, and can quote a diagnostic or be glued to one: none of its text may get through.
import { CONSOLE_MARK, isLinePrefix } from "../tagged-log/line";
import { type Line, type LineForm, millisecondsFrom, PLAIN, pairsIn, SECONDS, STAMP } from "./line";
import { MOTION_FORMS } from "./motion-lines";
import { NET_FINAL_FORM, NET_TICK_FORM } from "./network-lines";
import { NOTICE_FORMS, NOTICE_PREFIX, TRAIL_FORMS } from "./notice-lines";
import { CONTAINER_FORM, OBJECT_FORMS } from "./object-lines";
import { POSITION_FORMS } from "./position-lines";

/** The cause never quotes the line. */
export interface Damage {
  readonly cause: string;
}

const FORMS_BY_TAG = new Map<string, readonly LineForm[]>([
  ["position", POSITION_FORMS],
  ["objects", OBJECT_FORMS],
  ["motion", MOTION_FORMS],
  ["external-container", [CONTAINER_FORM]],
  ["net-tick", [NET_TICK_FORM]],
  ["net-final", [NET_FINAL_FORM]],
]);

/** The client's tags are in lower case, and chat's are not. */
const TAGGED = new RegExp(
  String.raw`^\[([a-z][a-z0-9-]{0,39})\](?: ${STAMP}(?: s=${SECONDS})?(?= |$))? ?(.*)$`,
  "s",
);
const NOTICE = new RegExp(`^(?:${NOTICE_PREFIX}|(?=login complete sent:))( *s=${SECONDS} )?(.*)$`, "s");
const DIAGNOSTIC_START = new RegExp(
  String.raw`\[(?:${[...FORMS_BY_TAG.keys()].join("|")})\] [\w/]+=|-- (?:\[[^\]]+\] )?(?:lifecycle: |portal: | +s=\d)`,
);
const OTHER_OUTPUT = new RegExp(
  String.raw`${CONSOLE_MARK}|${DIAGNOSTIC_START.source}|\[[A-Z][\w ]*\] | (?:says?|tells? \S+|thinks?), "`,
);
const ONLY_PAIRS = /^( [\w./-]+=\S+( m| s)?)+$/;

const damaged = (tag: string, how: string): Damage => ({ cause: `the ${tag} line ${how}` });
const INTERLEAVED = "is interleaved with other output";

/** Undefined if no form matches from the line's start. */
function readForms(forms: readonly LineForm[], text: string): Line | Damage | undefined {
  for (const form of forms) {
    const groups = form.pattern.exec(text);
    if (!groups) continue;
    const line = form.read(groups, text);
    // A name or free text could have swallowed another line's start.
    const suspect = line.wording !== "known" || text.includes("] ", line.tag.length + 3);
    if (text.includes(CONSOLE_MARK) || (suspect && swallowedOutput(line)))
      return damaged(line.tag, INTERLEAVED);
    const rest = text.slice(groups[0].length);
    if (rest === "") return line;
    if (ONLY_PAIRS.test(rest) && !rest.startsWith(" style=") && !rest.startsWith(" actions="))
      return { ...line, fields: [...line.fields, ...pairsIn(rest)], wording: "unknown" };
    return damaged(line.tag, "is cut short, or has other output glued to its end");
  }
  return undefined;
}

/** A name may have brackets of its own, so in a known wording only another diagnostic counts. */
const swallowedOutput = ({ text, wording }: Line): boolean =>
  (wording === "known" ? DIAGNOSTIC_START : OTHER_OUTPUT).test(text.slice(1));

/** A line that no form matches is a newer client's, unless it shows signs of damage. */
function readUnknown(line: Line, body: string, forms: readonly LineForm[]): Line | Damage {
  if (swallowedOutput(line)) return damaged(line.tag, INTERLEAVED);
  const begun = forms.find(({ opening }) => body.startsWith(opening) || opening.startsWith(body));
  if (begun && !begun.ending?.test(body)) return damaged(line.tag, "is cut short or garbled");
  return /^[a-z]/.test(body) && !/^[st]=[\d.]*$/.test(body)
    ? line
    : damaged(line.tag, "is cut short or garbled");
}

const unknownLine = (tag: string, text: string, body: string): Line => ({
  tag,
  text,
  fields: pairsIn(body),
  wording: "unknown",
  says: PLAIN,
});

function readTagged(text: string): Line | Damage | undefined {
  const forms = FORMS_BY_TAG.get(text.slice(1, text.indexOf("]")));
  const known = forms && readForms(forms, text);
  if (known) return known;
  const [, tag, stamp, sessionTime, body = ""] = TAGGED.exec(text) ?? [];
  if (tag === undefined || (!forms && !stamp && !ONLY_PAIRS.test(` ${body}`))) return undefined;
  if (forms && !stamp) return damaged(tag, "is cut short or garbled");
  const line = {
    ...unknownLine(tag, text, body),
    stamp: stamp === undefined ? undefined : millisecondsFrom(stamp),
    sessionTime: sessionTime === undefined ? undefined : millisecondsFrom(sessionTime),
  };
  return readUnknown(line, body, forms ?? []);
}

function readNotice(text: string): Line | Damage | undefined {
  const [whole, , clock, , body = ""] = NOTICE.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const known = readForms(clock ? TRAIL_FORMS : NOTICE_FORMS, text);
  if (known) return known;
  if (clock) return readUnknown(unknownLine("trail", `${clock.trimStart()}${body}`, body), body, TRAIL_FORMS);
  const begun = NOTICE_FORMS.find(({ opening }) => body.startsWith(opening));
  return begun && damaged(begun.opening.split(/[: ]/)[0] ?? "", "is cut short or garbled");
}

const readFromStart = (text: string): Line | Damage | undefined =>
  text.startsWith("[") ? readTagged(text) : readNotice(text);

/** Undefined for chat and all other output. */
export function readLine(untrimmed: string): Line | Damage | undefined {
  const text = untrimmed.trimEnd();
  if (text.startsWith(CONSOLE_MARK)) return undefined;
  const line = readFromStart(text);
  if (line && "says" in line) return line;
  // A line that was copied from a web page may have these for spaces.
  if (text.includes("\u00a0")) return readLine(text.replaceAll("\u00a0", " "));
  const cutTag = text.length > 3 && [...FORMS_BY_TAG.keys()].find((tag) => `[${tag}`.startsWith(text));
  if (cutTag) return damaged(cutTag, "is cut short or garbled");
  const start = line ? -1 : text.search(DIAGNOSTIC_START);
  if (start <= 0) return line;
  const behind = readFromStart(text.slice(start));
  if (isLinePrefix(text.slice(0, start))) return behind;
  // Anyone can type a diagnostic into chat, so one that follows other text is never believed.
  return behind && "says" in behind ? damaged(behind.tag, INTERLEAVED) : undefined;
}
