import { LIMITS, type TextStreamDecoder } from "@dreamscope/core";
import stripAnsi from "strip-ansi";

const ESCAPE = "\x1b";
const BOM = 0xfeff;
const LOST_CHARACTERS =
  "some bytes are not Unicode, and read as \ufffd. If the file was saved as ANSI, save it as UTF-8.";

/** The stream's text with `\n` for every line ending, wherever the chunks were cut. */
export async function* streamText(
  stream: AsyncIterable<Uint8Array>,
  decoder: TextStreamDecoder,
): AsyncGenerator<string> {
  let afterReturn = false;
  function withNewlines(decoded: string): string {
    const text = afterReturn ? decoded.replace(/^\r*\n?/, "") : decoded;
    afterReturn = decoded.endsWith("\r");
    return text.includes("\r") ? text.replace(/\r+\n?/g, "\n") : text;
  }
  for await (const bytes of stream) {
    const decoded = decoder.write(bytes);
    if (decoded !== "") yield withNewlines(decoded);
  }
  yield withNewlines(decoder.end() ?? "");
}

/** Passes the text on, and names the first line in which the decoder had to put U+FFFD. */
export async function* warnOfLostCharacters(
  stream: AsyncIterable<string>,
  file: string,
  warn: (message: string) => void,
): AsyncGenerator<string> {
  let line = 1;
  let warned = false;
  for await (const text of stream) {
    if (!warned) {
      const lost = text.indexOf("\ufffd");
      const end = lost < 0 ? text.length : lost;
      for (let at = text.indexOf("\n"); at >= 0 && at < end; at = text.indexOf("\n", at + 1)) line++;
      warned = lost >= 0;
      if (warned) warn(`${file}: line ${line}: ${LOST_CHARACTERS}`);
    }
    yield text;
  }
}

export const withoutTerminalCodes = (text: string): string =>
  text.includes(ESCAPE) ? stripAnsi(text) : text;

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
