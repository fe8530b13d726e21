import { playerGuidOf, toFrame } from "@dreamscope/core";
import type { View } from "@dreamscope/evidence";
import { crossGap } from "@dreamscope/recording";
import { chunksOf } from "@dreamscope/workbench";
import { createPrivateFile, discard } from "../private-storage";
import type { RunInfo } from "../protocol";
import { describeRun, type Run } from "../runs";

/** Picks up what was appended to a growing recording, and damage found since it was opened. */
export async function refresh(run: Run): Promise<RunInfo> {
  await run.recording.refresh();
  return describeRun(run);
}

/** The first frame with something to see, and the busiest remote there. */
export async function opening({ recording }: Run): Promise<Pick<View, "frame" | "entity" | "panels">> {
  const { entities, firstVisibleFrame } = await recording.directory();
  const first = Math.max(firstVisibleFrame ?? 0, recording.manifest.excerpt?.from ?? 0);
  const { gap, world } = await crossGap(recording, { from: first, to: first });
  const frame = toFrame(gap.to);
  const player = playerGuidOf(world);
  const present = entities.filter(({ guid }) => world.entities.has(guid));
  const [busiest] = present
    .filter(({ guid, packets }) => guid !== player && packets > 0)
    .sort((a, b) => b.packets - a.packets);
  const isAboutGeometry = entities.length <= 1 && (await recording.geometry()).length > 0;
  return {
    frame,
    entity: busiest?.guid ?? player ?? present[0]?.guid,
    panels: isAboutGeometry ? { left: "cells" } : {},
  };
}

/** Copies the recording to private storage, so that a link or the recent list can reopen it. */
export async function keep(run: Run): Promise<string> {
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
