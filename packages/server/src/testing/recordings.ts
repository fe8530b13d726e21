import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bytesInput } from "@dreamscope/importers";
import { openInputs } from "@dreamscope/workbench";
import { onTestFinished } from "vitest";

/** A folder that goes when the test ends. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "dreamscope-server-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const HEADER = '{"format":"dreamscope-event-log","version":1,"frameRate":30}\n';

/** Lines of an event log, one a frame, each naming an entity after its frame. */
export function lines(from: number, to: number, name = "Drudge é") {
  const line = (frame: number) =>
    `${JSON.stringify({ type: "identity", frame, provenance: "recorded", guid: 0x80000000 + frame, name: `${name} ${frame}` })}\n`;
  return Array.from({ length: to - from + 1 }, (_, index) => line(from + index)).join("");
}

export async function imported(file: string, text: string) {
  const opened = await openInputs([bytesInput(file, Buffer.from(text))]);
  const bytes = Buffer.from(await opened.source.read(0, await opened.source.size()));
  return { ...opened, id: opened.recording.id as string, bytes };
}
