import type { NamedFile } from "../worker/protocol";

const isVisible = ({ name }: NamedFile): boolean => !name.split("/").some((part) => part.startsWith("."));

export const namedFiles = (files: Iterable<File>): NamedFile[] =>
  [...files].map((file) => ({ name: file.webkitRelativePath || file.name, file })).filter(isVisible);

/** Shows the browser's picker. Gives no files when it is cancelled. */
export function pickFiles(what: "files" | "folder" = "files"): Promise<NamedFile[]> {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory: what === "folder",
  });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve(namedFiles(input.files ?? []));
    input.click();
  });
}

async function filesIn(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: NamedFile[] = [];
  // A reader gives a large folder in several batches.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return found;
    found.push(...(await Promise.all(entries.map(filesIn))).flat());
  }
}

/** Must be called during the drop event, after which the browser withdraws the items. */
export async function droppedFiles(transfer: DataTransfer): Promise<NamedFile[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return namedFiles(transfer.files);
  return (await Promise.all(entries.map(filesIn))).flat().filter(isVisible);
}
