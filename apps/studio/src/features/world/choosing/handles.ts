// Chromium gives handles to what is picked or dropped, which outlast the visit. Other browsers give only the files,
// and the studio does not store a copy of a gigabyte.
import { del, get, set } from "idb-keyval";
import type { NamedFile } from "../../../worker/protocol";

declare global {
  interface Window {
    showDirectoryPicker?: (options: { id: string }) => Promise<FileSystemDirectoryHandle>;
    showOpenFilePicker?: (options: { id: string; multiple: true }) => Promise<FileSystemFileHandle[]>;
  }
  interface FileSystemHandle {
    queryPermission(): Promise<PermissionState>;
    requestPermission(): Promise<PermissionState>;
  }
  interface DataTransferItem {
    getAsFileSystemHandle?: () => Promise<FileSystemHandle | null>;
  }
}

const KEY = "dreamscope.game-data";

export const isDataFile = ({ name }: { readonly name: string }): boolean => /\.dat$/i.test(name);

/** Undefined where the browser has no such picker, and empty when it is cancelled. */
export function pickHandles(what: "files" | "folder"): Promise<FileSystemHandle[]> | undefined {
  const picking =
    what === "folder"
      ? window.showDirectoryPicker?.({ id: "game-data" }).then((folder) => [folder])
      : window.showOpenFilePicker?.({ id: "game-data", multiple: true });
  return picking?.catch((error: unknown) => {
    if (error instanceof DOMException && error.name === "AbortError") return [];
    throw error;
  });
}

/** Must be called during the drop event. */
export async function droppedHandles({ items }: DataTransfer): Promise<FileSystemHandle[]> {
  if (!isSecureContext) return [];
  const handles = await Promise.all(
    [...items].map((item) => item.getAsFileSystemHandle?.().catch(() => null)),
  );
  return handles.filter((handle) => handle !== null && handle !== undefined);
}

/** The files themselves, and the data files that lie directly in the folders. */
export async function filesOf(handles: readonly FileSystemHandle[]): Promise<NamedFile[]> {
  const files: NamedFile[] = [];
  for (const handle of handles) {
    if (handle instanceof FileSystemFileHandle)
      files.push({ name: handle.name, file: await handle.getFile() });
    if (!(handle instanceof FileSystemDirectoryHandle)) continue;
    for await (const entry of handle.values()) {
      if (entry instanceof FileSystemFileHandle && isDataFile(entry))
        files.push({ name: `${handle.name}/${entry.name}`, file: await entry.getFile() });
    }
  }
  return files;
}

/** Says whether the browser took them. With none, it forgets the last. */
export async function storeHandles(handles: readonly FileSystemHandle[]): Promise<boolean> {
  try {
    await (handles.length > 0 ? set(KEY, handles) : del(KEY));
    return handles.length > 0;
  } catch {
    return false;
  }
}

export const storedHandles = async (): Promise<FileSystemHandle[]> => (await get(KEY)) ?? [];
