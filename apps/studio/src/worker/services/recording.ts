import { chunksOf } from "@dreamscope/workbench";
import { createPrivateFile, discard } from "../private-storage";
import type { RunInfo } from "../protocol";
import { describeRun, type Run } from "../runs";

/** Picks up what was appended to a growing recording, and damage found since it was opened. */
async function refresh(run: Run): Promise<RunInfo> {
  await run.recording.refresh();
  return describeRun(run);
}

/** Copies the recording to private storage, so that a link or the recent list can reopen it. */
async function keep(run: Run): Promise<string> {
  if (run.storedKey) return run.storedKey;
  const file = await createPrivateFile(run.source.name);
  try {
    for await (const chunk of chunksOf(run.source)) await file.write(chunk);
  } catch (error) {
    await discard(file);
    throw error;
  }
  await file.seal();
  run.storedKey = file.key;
  return file.key;
}

const gapCount = ({ recording }: Run): number => recording.gaps.length;

export const services = { refresh, keep, gapCount };
type OwnServices = typeof services;

declare module "../protocol" {
  interface Services extends OwnServices {}
}
