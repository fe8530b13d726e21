import { LIMITS } from "@dreamscope/core";
import { startsWith } from "./bytes";

/** Colour and cursor codes, then title and link codes. Built from text, as linters bar controls in a literal. */
const TERMINAL_CODES = new RegExp(
  ["\x1b\\[[0-?]{0,64}[ -/]{0,4}[@-~]", "\x1b\\][^\x07\x1b\n]{0,512}(?:\x07|\x1b\\\\)"].join("|"),
  "g",
);
const ESCAPE = "\x1b";
const BOM = 0xfeff;

/** Without a BOM, UTF-16 shows by its zero bytes: these formats are almost all ASCII. */
export function encodingOf(head: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  if (startsWith(head, [0xff, 0xfe])) return "utf-16le";
  if (startsWith(head, [0xfe, 0xff])) return "utf-16be";
  const pairs = Math.min(head.length >> 1, 512);
  let lean = 0;
  for (let pair = 0; pair < pairs; pair++) lean += Number(!head[2 * pair + 1]) - Number(!head[2 * pair]);
  if (Math.abs(lean) <= pairs / 2) return "utf-8";
  return lean > 0 ? "utf-16le" : "utf-16be";
}

/** Decodes, drops a BOM and turns every line ending into `\n`, wherever the chunks were cut. */
export async function* decodeText(
  stream: AsyncIterable<Uint8Array>,
  encoding: string,
): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding);
  // Streaming is several times slower, and UTF-8 needs it only for a BOM or a character that is cut in two.
  const wholeDecoder = encoding === "utf-8" ? new TextDecoder(encoding, { ignoreBOM: true }) : undefined;
  let afterAscii = false;
  let afterReturn = false;
  for await (const bytes of stream) {
    const endsInAscii = (bytes.at(-1) ?? 0x80) < 0x80;
    const decoded =
      wholeDecoder && afterAscii && endsInAscii
        ? wholeDecoder.decode(bytes)
        : decoder.decode(bytes, { stream: true });
    afterAscii = endsInAscii;
    if (decoded === "") continue;
    const text = afterReturn ? decoded.replace(/^\r*\n?/, "") : decoded;
    afterReturn = decoded.endsWith("\r");
    yield text.includes("\r") ? text.replace(/\r+\n?/g, "\n") : text;
  }
  yield decoder.decode();
}

export const withoutTerminalCodes = (text: string): string =>
  text.includes(ESCAPE) ? text.replace(TERMINAL_CODES, "") : text;

/** Joined files leave a BOM at the start of a line, and a log emptied under its writer leaves zeros. */
function withoutPadding(line: string): string {
  let start = 0;
  while (start < line.length && (line.charCodeAt(start) === 0 || line.charCodeAt(start) === BOM)) start++;
  return start === 0 ? line : line.slice(start);
}

export interface LineSink {
  line(text: string, number: number, terminated: boolean): void;
  /** In place of a line over the limit, which is never held whole. */
  overlong(number: number): void;
}

export function splitLines(sink: LineSink): { push(text: string): void; end(): void } {
  let unfinished = "";
  let tooLong = false;
  let number = 0;

  function extend(text: string): void {
    tooLong ||= unfinished.length + text.length > LIMITS.lineLength.most;
    unfinished = tooLong ? "" : unfinished + text;
  }

  function finish(terminated: boolean): void {
    if (tooLong) sink.overlong(++number);
    else sink.line(withoutPadding(withoutTerminalCodes(unfinished)), ++number, terminated);
    unfinished = "";
    tooLong = false;
  }

  return {
    push(text) {
      let start = 0;
      for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", start)) {
        extend(text.slice(start, end));
        finish(true);
        start = end + 1;
      }
      extend(text.slice(start));
    },
    end() {
      if (tooLong || unfinished !== "") finish(false);
    },
  };
}
