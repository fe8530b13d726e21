import { filesAwaitingOffset } from "@dreamscope/importers/own-clock";
import type { OpenRecording } from "../../model/recordings";
import type { NamedFile } from "../../worker/protocol";
import { isCapture } from "../opening";

const isInFolder = (name: string): boolean => name.includes("/");
const isLog = (name: string): boolean => /\.log(\.\d+)?(\.gz|\.zst)?$/i.test(name);

/**
 * Whether files that did not open as one recording are better shown as a table. Two files that were chosen
 * together, or a capture with a log that did not join it, are more likely one session that needs an offset.
 */
export function areManySessions(files: readonly NamedFile[], opened: OpenRecording | null): boolean {
  if (!opened) return files.length > 2 || (files.length > 1 && files.every(({ name }) => isInFolder(name)));
  const { sources } = opened.manifest;
  const awaiting = filesAwaitingOffset(opened.manifest);
  const others = sources.some(isCapture)
    ? awaiting.filter((name) => !isLog(name))
    : sources.some(({ format }) => format === "openac-log")
      ? awaiting
      : [];
  return others.length > 1 || others.some(isInFolder);
}
