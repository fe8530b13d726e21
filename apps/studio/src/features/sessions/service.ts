import { InputError } from "@dreamscope/core";
import { groupSessions, type Input } from "@dreamscope/importers";
import { blobSource } from "@dreamscope/recording";
import { openableFrom } from "@dreamscope/workbench";
import type { NamedFile } from "../../worker/protocol";
import type { Run } from "../../worker/runs";

export interface FileGroup {
  readonly name: string;
  readonly files: readonly NamedFile[];
  /** Why its files could not be taken out of their archive. */
  readonly error?: string;
}

/** A file inside an archive of several sessions. The browser keeps a large blob on disk. */
async function unpacked(input: Input): Promise<NamedFile> {
  const parts: Blob[] = [];
  for await (const chunk of input.chunks()) parts.push(new Blob([chunk.slice()]));
  return { name: input.name, file: new Blob(parts) };
}

/** Sorts the files into sessions, each of which opens as one recording. */
async function groupFiles(_run: null, files: readonly NamedFile[]): Promise<FileGroup[]> {
  const given = new Map<Input, NamedFile>();
  for (const each of files) given.set(await openableFrom(blobSource(each.file, each.name)), each);
  const groups: FileGroup[] = [];
  for (const { name, inputs } of await groupSessions([...given.keys()])) {
    try {
      groups.push({
        name,
        files: await Promise.all(inputs.map((input) => given.get(input) ?? unpacked(input))),
      });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      groups.push({ name, files: [], error: error.message });
    }
  }
  return groups;
}

/** Its file in private storage, where a large import is written. */
const storedKeyOf = ({ storedKey }: Run): string | undefined => storedKey;

export const services = { groupFiles, storedKeyOf };
type OwnServices = typeof services;

declare module "../../worker/protocol" {
  interface Services extends OwnServices {}
}
