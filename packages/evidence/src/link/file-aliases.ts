// A file's name can hold an account or a character. An alias holds only the name's checksum, by which a reader who
// has the file still knows it, and the file's place in name order, on which an import depends.
import { checksumOf } from "./checksum";
import type { DataRef } from "./link";

const KNOWN_EXTENSION = /\.(mcap|pcap|pcapng|log|txt|json|jsonl|gz|zip|zst)$/i;
const ALIAS = /^file-(?:\d+-)?([0-9a-f]{8})(?:\.\w+)?$/;

const baseName = (path: string): string => path.replace(/.*[\\/]/s, "");

const aliasOf = (name: string, place = ""): string =>
  `file-${place}${checksumOf(name)}${KNOWN_EXTENSION.exec(name)?.[0] ?? ""}`;

/** Whether a link's name for a file, which may be an alias, stands for this name. Neither has a folder. */
export const isNameOf = (inLink: string, name: string): boolean =>
  inLink === name || ALIAS.exec(inLink)?.[1] === checksumOf(name);

/** Every name of a file or folder that the link holds for its data. */
export const fileNamesOf = ({ name, inputs = [] }: DataRef): string[] => [
  ...new Set([...(name === undefined ? [] : [name]), ...inputs.map((input) => input.name)]),
];

function renameFiles(data: DataRef, rename: (path: string) => string): DataRef {
  const { name, inputs, options } = data;
  const offsets = Object.entries(options?.offsets ?? {}).map(
    ([file, seconds]) => [rename(file), seconds] as const,
  );
  return {
    ...data,
    name: name && rename(name),
    inputs: inputs?.map((input) => ({ ...input, name: rename(input.name) })),
    options: options?.offsets ? { ...options, offsets: Object.fromEntries(offsets) } : options,
  };
}

export function withFileAliases(data: DataRef): DataRef {
  const inOrder = (data.inputs ?? []).map(({ name }) => baseName(name)).sort();
  const placeOf = (name: string): string =>
    inOrder.length > 1 && inOrder.includes(name)
      ? `${String(inOrder.indexOf(name) + 1).padStart(String(inOrder.length).length, "0")}-`
      : "";
  return renameFiles(data, (path) => path.replace(/[^\\/]+/g, (name) => aliasOf(name, placeOf(name))));
}

/** Puts the real names back, if each input's is among the reader's. Rotated logs are told by their names. */
export function withRealNames(data: DataRef, paths: readonly string[]): DataRef {
  const names = new Map(paths.flatMap((path) => path.split(/[\\/]/)).map((name) => [checksumOf(name), name]));
  const realName = (name: string): string | undefined => names.get(ALIAS.exec(name)?.[1] ?? "");
  if (!data.inputs?.every(({ name }) => realName(baseName(name)))) return data;
  return renameFiles(data, (path) => path.replace(/[^\\/]+/g, (name) => realName(name) ?? name));
}
