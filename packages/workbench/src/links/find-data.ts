// Finding what a link names. Only hashes that we work out ourselves count: a recording's id, which covers its
// chunks, or the SHA-256 of raw files. What a manifest says of its sources is a claim, and proves nothing.
import { type ImportOptions, InputError, isGeometry } from "@dreamscope/core";
import {
  type DataRef,
  type InputRef,
  isNameOf,
  sliceManifest,
  unpackSlice,
  withRealNames,
} from "@dreamscope/evidence";
import { bytesSource, openRecording, type Recording, writeRecording } from "@dreamscope/recording";
import {
  chunksOf,
  type Openable,
  type Opened,
  type OpenSettings,
  openableFrom,
  openInputs,
  recordingSourceOf,
} from "../open-inputs";
import { inputsOf, sha256Of, UNFINISHED_RECORDING } from "./name-data";

type Placements = NonNullable<ImportOptions["placements"]>;

export interface FoundData extends Opened {
  /**
   * `same`: the recording that the link names. `reimported`: its raw files, imported anew to another hash.
   * `continued`: a live recording that has grown since the link was made.
   * `slice`: only what the link itself holds. `unnamed`: the link has no hash to check it by.
   */
  readonly match: "same" | "reimported" | "continued" | "slice" | "different" | "unnamed";
}

export async function openSlice({ slice: bytes, name = "Slice" }: DataRef): Promise<FoundData> {
  if (!bytes) throw new InputError("the link holds no slice");
  const slice = unpackSlice(bytes);
  const timed = slice.events.filter((event) => !isGeometry(event)).sort((a, b) => a.frame - b.frame);
  const written = await writeRecording(
    [...slice.events.filter(isGeometry), ...timed],
    sliceManifest(slice, name),
  );
  const source = bytesSource(written, name);
  return { recording: await openRecording(source), source, match: "slice" };
}

const hashesOf = (inputs: readonly InputRef[]): string =>
  inputs
    .map((input) => input.sha256)
    .sort()
    .join();

/** `imported` says that the recording was made here and now, so that its sources' hashes are our own. */
export function matchData(opened: Opened, data: DataRef, imported = false): FoundData {
  const { recording } = opened;
  if (!data.id && !data.inputs?.length) return { ...opened, match: "unnamed" };
  if (data.id === recording.id) return { ...opened, match: "same" };
  const sameFiles = imported && data.inputs && hashesOf(data.inputs) === hashesOf(inputsOf(recording));
  return { ...opened, match: sameFiles ? "reimported" : "different" };
}

/** A live recording is only appended to, so the hash of the bytes that it had then is the hash of its start. */
async function continues({ source }: Opened, { id, inputs: [named] = [] }: DataRef): Promise<boolean> {
  if (id || named?.format !== UNFINISHED_RECORDING || (await source.size()) <= named.bytes) return false;
  return (await sha256Of(chunksOf(source, named.bytes))) === named.sha256;
}

const baseName = (name: string): string => name.replace(/.*[\\/]/s, "");

/** A file inside an archive is named after the archive, which is what the reader has. */
const isNamedIn = (file: Openable, name: string): boolean => {
  const own = baseName(file.name);
  return name.split(/[\\/]/).some((part) => isNameOf(part, own) || isNameOf(part, own.replace(/\.gz$/, "")));
};

/** Hashing is the cost of a search, and a review has many links to the same few files. */
const hashes = new WeakMap<Openable, Promise<string>>();

async function copyOf(input: InputRef, files: readonly Openable[]): Promise<Openable | undefined> {
  for (const file of files.filter(({ size }) => size === input.bytes)) {
    if (!hashes.has(file)) hashes.set(file, sha256Of(file.chunks()));
    // Under its old name, because options refer to files by name.
    if ((await hashes.get(file)) === input.sha256)
      return { ...file, name: input.name, chunks: () => file.chunks() };
  }
  return undefined;
}

/** The link's placements that were made after the recording was written, of objects that are at hand. */
async function placementsBeyond(
  recording: Recording,
  data: DataRef,
  withDumps: boolean,
): Promise<Placements> {
  const keyOf = ({ object, ...where }: Placements[number]): string =>
    JSON.stringify([object, Object.entries(where).sort()]);
  const held = new Set(recording.manifest.options.placements?.map(keyOf));
  const further = data.options?.placements?.filter((each) => !held.has(keyOf(each))) ?? [];
  if (withDumps || further.length === 0) return further;
  const objects = (await recording.geometry()).flatMap((event) =>
    event.type === "object" ? [event.object] : [],
  );
  return further.filter(({ object }) => objects.includes(object));
}

/** Opens the files with as much of the link's options as applies: a recording takes only placements. */
async function openFor(
  data: DataRef,
  files: readonly Openable[],
  settings: OpenSettings,
): Promise<FoundData> {
  const base = (await Promise.all(files.map(recordingSourceOf))).find((source) => source !== undefined);
  const options = base
    ? { placements: await placementsBeyond(await openRecording(base), data, files.length > 1) }
    : data.options;
  return matchData(await openInputs(files, { ...settings, options }), data, !base);
}

async function copiesOf(inputs: readonly InputRef[], files: readonly Openable[]) {
  const copies = new Set<Openable>();
  let allByHash = true;
  for (const input of inputs) {
    const exact = await copyOf(input, files);
    const copy = exact ?? files.find((file) => isNamedIn(file, input.name));
    if (!copy) return undefined;
    allByHash &&= exact !== undefined;
    copies.add(copy);
  }
  return copies.size > 0 ? { files: [...copies], allByHash } : undefined;
}

async function importCopies(data: DataRef, files: readonly Openable[], settings: OpenSettings) {
  const copies = await copiesOf(data.inputs ?? [], files);
  const found = copies && (await openFor(data, copies.files, settings));
  return copies?.allByHash && found?.match === "different"
    ? { ...found, match: "reimported" as const }
    : found;
}

/** The link may be to this recording with dumps added to it, or objects placed. */
async function addDumps(base: FoundData, data: DataRef, files: readonly Openable[], settings: OpenSettings) {
  const held = new Set(inputsOf(base.recording).map((input) => input.sha256));
  const dumps = await copiesOf(data.inputs?.filter((input) => !held.has(input.sha256)) ?? [], files);
  return openFor(data, [await openableFrom(base.source), ...(dumps?.files ?? [])], settings);
}

/**
 * Looks among the files by content, under any name. Failing that, it gives the file that has the link's name
 * for it and different content, or throws the error that kept that file from opening.
 */
export async function findAmong(
  named: DataRef,
  files: readonly Openable[],
  settings: OpenSettings = {},
): Promise<FoundData | undefined> {
  const data = withRealNames(
    named,
    files.map(({ name }) => name),
  );
  let sameNamed: FoundData | InputError | undefined;
  for (const file of files) {
    const hasName = data.name !== undefined && isNameOf(baseName(data.name), baseName(file.name));
    try {
      const source = await recordingSourceOf(file);
      const found = source && matchData({ recording: await openRecording(source), source }, data);
      if (found?.match === "same") return found;
      if (found && (await continues(found, data))) return { ...found, match: "continued" };
      if (hasName) sameNamed ??= found;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (hasName) sameNamed ??= error;
    }
  }
  const imported = await importCopies(data, files, settings);
  if (imported || !sameNamed) return imported;
  if (sameNamed instanceof InputError) throw sameNamed;
  return addDumps(sameNamed, data, files, settings);
}

/** Opens these very files as the link's data, whatever they turn out to hold. */
export async function openAsLinkData(
  data: DataRef,
  files: readonly Openable[],
  settings: OpenSettings = {},
): Promise<FoundData> {
  return (await findAmong(data, files, settings)) ?? openFor(data, files, settings);
}
