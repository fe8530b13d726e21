import { InputError } from "@dreamscope/core";
import { DataFile } from "./data-file";
import { checkHeader, type FileKind, type FileSource, readHeader, USUAL_NAMES } from "./header";

const baseName = ({ name }: FileSource): string => name.replace(/.*[\\/]/s, "").toLowerCase();

/** Picks the two files out of any that are given, such as all in the game's folder. */
export async function chooseFiles(
  sources: readonly FileSource[],
  folder?: string,
): Promise<Record<FileKind, DataFile>> {
  const found: DataFile[] = [];
  const others: string[] = [];
  for (const source of sources) {
    const header = await readHeader(source).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      return { reason: `cannot be read (${error.reason})`, isGameFile: false };
    });
    if ("kind" in header) found.push(new DataFile(source, header));
    else if (header.isGameFile || baseName(source).endsWith(".dat") || sources.length <= 2)
      others.push(`${source.name} ${header.reason}`);
  }

  const ofKind = (kind: FileKind): DataFile[] => found.filter(({ header }) => header.kind === kind);
  const missing = (["portal", "cell"] as const).filter((kind) => ofKind(kind).length === 0);
  if (missing.length > 0) {
    const names = missing.map((kind) => USUAL_NAMES[kind]).join(" and ");
    const lack =
      missing.length > 1 ? `${names} are missing` : `${names} is missing, and both files are needed`;
    const kept = found.map(({ source, header }) => `${source.name} is the ${header.kind} file`);
    throw new InputError([lack, ...kept, ...others].join("; "), { file: folder });
  }

  async function choose(kind: FileKind): Promise<DataFile> {
    const all = ofKind(kind);
    const usual = all.filter(({ source }) => baseName(source) === USUAL_NAMES[kind]);
    const [file, another] = usual.length > 0 ? usual : all;
    if (!file || another) {
      const names = all.map(({ source }) => source.name).join(", ");
      throw new InputError(`there is more than one ${kind} file (${names}); keep one`, { file: folder });
    }
    await checkHeader(file.source, file.header);
    return file;
  }
  return { portal: await choose("portal"), cell: await choose("cell") };
}
