// Finds out what each input is. Inputs are taken in name order, so the same files give the same recording
// however they were picked.
import { InputError } from "@dreamscope/core";
import type { Importer, Input } from "./importer";
import { groupParts, type Series } from "./parts";
import { byName } from "./reading/unpack";
import { type Source, type SourceSettings, sourcesIn } from "./source";

export interface Refusal {
  readonly name: string;
  readonly input: Input;
  readonly error: InputError;
}

export interface Survey {
  /** The logs and captures, barely begun. */
  readonly timed: readonly Series[];
  readonly refusals: readonly Refusal[];
  /** Files that belong in a log's folder and hold nothing to read. */
  readonly companions: readonly { readonly name: string; readonly input: Input; readonly of: Source }[];
}

const NO_BYTES = new Uint8Array(0);
const isForeign = ({ reason }: InputError): boolean => reason.startsWith("not in a format");
const isEmpty = ({ reason }: InputError): boolean => reason === "the file is empty";

function explained(error: InputError, name: string, formats: readonly Importer[]): InputError {
  if (!isForeign(error) && !isEmpty(error)) return error;
  const advice = formats.map((importer) => importer.explainForeign?.(name)).find(Boolean);
  if (!advice) return error;
  return new InputError(
    isEmpty(error) ? `${error.reason}, so ${advice}` : `${error.reason}: ${advice}`,
    error.where,
  );
}

/** A log that has just been rotated is empty. */
const isEmptyPartOf = ({ name, error }: Refusal, { importer, part }: Source): boolean =>
  isEmpty(error) && part !== undefined && importer.partOf?.(name, NO_BYTES)?.series === part.series;

/** `readDocument` is given each dump as it is met, and may refuse it with an `InputError`. */
export async function surveyInputs(
  inputs: readonly Input[],
  settings: SourceSettings,
  readDocument: (source: Source) => Promise<void>,
): Promise<Survey> {
  const found: (Source | Refusal)[] = [];
  const isLive = (input: Input): number => Number(input.size === null);
  for (const input of inputs.toSorted((a, b) => isLive(a) - isLive(b) || byName(a, b))) {
    const refuse = (error: unknown): void => {
      if (!(error instanceof InputError)) throw error;
      found.push({ name: error.where.file ?? input.name, input, error });
    };
    for await (const source of sourcesIn(input, settings)) {
      if (source instanceof InputError) refuse(source);
      else if (source.importer.reads === "document") await readDocument(source).catch(refuse);
      else found.push(source);
    }
  }
  const hosts = found.filter((file): file is Source => "importer" in file && !!file.importer.liesBeside);
  const timed: Source[] = [];
  const refusals: Refusal[] = [];
  const companions: Survey["companions"][number][] = [];
  for (const file of found) {
    const { name, input } = file;
    const of = hosts.find(
      (host) => host.importer.liesBeside?.(name, host.name) || ("error" in file && isEmptyPartOf(file, host)),
    );
    if (of) companions.push({ name, input, of });
    else if ("error" in file)
      refusals.push({ ...file, error: explained(file.error, name, settings.formats) });
    else timed.push(file);
  }
  return { timed: groupParts(timed), refusals, companions };
}

/** The same files, to be read from their start once more. A live one cannot be. */
export async function reopen({ sources }: Series, settings: SourceSettings): Promise<Source[]> {
  const opened: Source[] = [];
  for (const input of new Set(sources.map((source) => source.input))) {
    for await (const source of sourcesIn(input, settings))
      if (!(source instanceof InputError)) opened.push(source);
  }
  return sources.map(({ name, input }) => {
    const again = opened.find((source) => source.input === input && source.name === name);
    if (!again) throw new InputError("it changed while it was being read", { file: name });
    return again;
  });
}
