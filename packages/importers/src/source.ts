import { InputError, joinBytes, nativeSha256, type SourceReport } from "@dreamscope/core";
import { createSHA256 } from "hash-wasm";
import type { Importer, Input } from "./importer";
import type { Feed } from "./reading/feed";
import { type Recognised, recognise } from "./reading/recognise";
import { type Member, unpack } from "./reading/unpack";

/** A file whose format is known, and that has been read no further than that took. */
export interface Source {
  readonly name: string;
  readonly live: boolean;
  /** The file itself, or the archive that holds it. */
  readonly input: Input;
  readonly importer: Importer;
  readonly content: Recognised;
  /** Its place in a session of several files. */
  readonly part: ReturnType<NonNullable<Importer["partOf"]>>;
  /** Once it has been read. Of the unpacked content, so a file and its gzip count as the same input. */
  identity(): Pick<SourceReport, "sha256" | "bytes">;
}

export interface SourceSettings {
  readonly formats: readonly Importer[];
  readonly feed: Feed;
  warn(message: string): void;
}

const HEAD_BYTES = 64 * 1024;

/** Has a format of lines see the file's name beside its text. */
const toldName = (importer: Importer, name: string): Importer =>
  importer.reads === "lines"
    ? { ...importer, recognises: (sample: string) => importer.recognises(sample, name) }
    : importer;

async function openSource(input: Input, member: Member, settings: SourceSettings): Promise<Source> {
  const { name, live } = member;
  const hash = nativeSha256() ?? (await createSHA256());
  const head: Uint8Array[] = [];
  let bytes = 0;
  async function* hashed(): AsyncGenerator<Uint8Array> {
    for await (const chunk of member.stream) {
      hash.update(chunk);
      if (bytes < HEAD_BYTES) head.push(chunk.slice(0, HEAD_BYTES - bytes));
      bytes += chunk.length;
      yield chunk;
    }
  }
  const formats = settings.formats.map((importer) => toldName(importer, name));
  const content = await recognise({ name, live, stream: hashed() }, formats, settings.warn);
  const importer = settings.formats[formats.indexOf(content.importer)] ?? content.importer;
  const part = importer.partOf?.(name, joinBytes(head.splice(0)));
  return {
    name,
    live,
    input,
    importer,
    content,
    part,
    identity: () => ({ sha256: hash.digest("hex"), bytes }),
  };
}

function asInputError(error: unknown): InputError {
  if (error instanceof InputError) return error;
  throw error;
}

/** The plain files in an input, and an error for each that cannot be unpacked. */
export async function* membersIn(
  input: Input,
  { feed, warn }: Omit<SourceSettings, "formats">,
): AsyncGenerator<Member | InputError> {
  const refusals: InputError[] = [];
  const refuse = (error: unknown): void => void refusals.push(asInputError(error));
  const outermost = {
    name: input.name,
    live: input.size === null,
    size: input.size,
    stream: feed.read(input),
  };
  for await (const member of unpack(outermost, { warn, refuse, onClose: feed.onClose }))
    yield* [...refusals.splice(0), member];
  yield* refusals;
}

/** The files in an input, and an error for each that cannot be opened. */
export async function* sourcesIn(
  input: Input,
  settings: SourceSettings,
): AsyncGenerator<Source | InputError> {
  for await (const member of membersIn(input, settings))
    yield member instanceof InputError
      ? member
      : await openSource(input, member, settings).catch(asInputError);
}
