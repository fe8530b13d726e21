// A file is read once, since it may be a pipe. What sniffing takes from it is kept and put back in front.
import { createTextDecoder, enforceLimit, InputError } from "@dreamscope/core";
import type { BinaryImporter, DocumentImporter, Importer, LineImporter } from "../importer";
import { peek, resume, startsWith } from "./bytes";
import { skipPadding } from "./padding";
import { streamText, warnOfLostCharacters, withoutTerminalCodes } from "./text";
import type { Member } from "./unpack";

interface RecognisedText {
  readonly importer: LineImporter | DocumentImporter;
  readonly text: AsyncGenerator<string>;
}

export type Recognised =
  RecognisedText | { readonly importer: BinaryImporter; readonly bytes: AsyncGenerator<Uint8Array> };

const SAMPLE_SIZE = 64 * 1024;
/** Enough for any magic number, and shorter than any line that a format would know. */
const LIVE_HEAD_BYTES = 16;
const MCAP = [0x89, 0x4d, 0x43, 0x41, 0x50];

/** Counts what no text has: undecodable bytes, and controls below a tab. Zeros may be a log's padding. */
function looksBinary(text: string): boolean {
  let odd = 0;
  for (const character of text) if (character === "\ufffd" || (character < "\t" && character !== "\0")) odd++;
  return odd > 16 && odd > text.length / 4;
}

function foreign(file: string, formats: readonly Importer[]): InputError {
  const known = formats.map(({ format }) => format).join(", ");
  return new InputError(`not in a format that Dreamscope reads (${known}, or a gzip, zstd or zip of them)`, {
    file,
  });
}

/** Looks through the text a sample at a time: a log's first known line may come after much other output. */
async function recogniseText(
  { name: file, live }: Member,
  stream: AsyncGenerator<string>,
  formats: readonly Importer[],
): Promise<RecognisedText> {
  const taken: string[] = [];
  let unseen = "";
  let passed = 0;
  let blank = true;
  for (let ended = false; !ended; ) {
    const next = await stream.next();
    ended = next.done === true;
    const text: string = next.done ? "" : next.value;
    taken.push(text);
    unseen += text;
    blank &&= text.trim() === "";
    const full = unseen.length >= SAMPLE_SIZE;
    if (!full && !live && !ended) continue;

    const wholeLines = ended ? unseen.length : unseen.lastIndexOf("\n") + 1;
    const lines = withoutTerminalCodes(unseen.slice(0, wholeLines));
    const opening = passed === 0 ? unseen.slice(0, SAMPLE_SIZE) : "";
    for (const importer of formats) {
      const sample = importer.reads === "lines" ? lines : opening;
      if (importer.reads !== "bytes" && sample !== "" && importer.recognises(sample)) {
        return { importer, text: resume(taken, stream) };
      }
    }
    if (!full) continue;
    if (looksBinary(opening)) break;
    passed += wholeLines;
    unseen = unseen.slice(wholeLines);
    enforceLimit("lineLength", unseen.length, { file });
    enforceLimit("preamble", passed, { file });
  }
  throw blank ? new InputError("the file is empty", { file }) : foreign(file, formats);
}

export async function recognise(
  member: Member,
  formats: readonly Importer[],
  warn?: (message: string) => void,
): Promise<Recognised> {
  const least = member.live ? LIVE_HEAD_BYTES : SAMPLE_SIZE;
  const { head, whole } = await peek(member.stream, least);
  for (const importer of formats) {
    if (importer.reads === "bytes" && importer.recognises(head)) return { importer, bytes: whole };
  }
  if (startsWith(head, MCAP)) {
    throw new InputError("a recording opens as it is: unpack it, and open it by itself", {
      file: member.name,
    });
  }
  const text = await skipPadding(whole, least, member.name);
  const found = await recogniseText(
    member,
    streamText(text.whole, await createTextDecoder(text.head)),
    formats,
  );
  return warn ? { ...found, text: warnOfLostCharacters(found.text, member.name, warn) } : found;
}
