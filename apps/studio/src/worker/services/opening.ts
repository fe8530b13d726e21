import {
  FRAMES_PER_SECOND,
  type Guid,
  playerGuidOf,
  shownPlaceOf,
  toFrame,
  type World,
} from "@dreamscope/core";
import type { View } from "@dreamscope/evidence";
import { crossGap, type Recording } from "@dreamscope/recording";
import type { Run } from "../runs";

/** At a login the player comes first, and its surroundings within about this long. */
const ARRIVAL_FRAMES = 3 * FRAMES_PER_SECOND;

function isPlayerAlone(world: World): boolean {
  const player = playerGuidOf(world);
  return (
    player !== undefined &&
    [...world.entities.values()].every((entity) => entity.guid === player || !shownPlaceOf(entity))
  );
}

/** Straight after the player's frame: the first packet of a remote, or else the last of the arrivals. */
async function arrivalAfter(recording: Recording, first: number): Promise<number> {
  for await (const batch of recording.read({ from: first, to: first + ARRIVAL_FRAMES }, ["route"])) {
    const routed = batch.find((event) => event.type === "route" && event.arm);
    if (routed) return routed.frame;
  }
  const { entities } = await recording.directory();
  const starts = entities.flatMap(({ lifetimes }) => lifetimes[0]?.from ?? []);
  return starts.reduce(
    (latest: number, from) => (from <= first + ARRIVAL_FRAMES ? Math.max(latest, from) : latest),
    first,
  );
}

/** The first frame with something to see, and the remote there that has the most to show. */
export async function opening({ recording }: Run): Promise<Pick<View, "frame" | "entity" | "panels">> {
  const { entities, firstVisibleFrame } = await recording.directory();
  const reach = (frame: number) => crossGap(recording, { from: frame, to: frame });
  const first = await reach(Math.max(firstVisibleFrame ?? 0, recording.manifest.excerpt?.from ?? 0));
  const { gap, world } = isPlayerAlone(first.world)
    ? await reach(await arrivalAfter(recording, first.gap.to))
    : first;
  const player = playerGuidOf(world);
  const present = entities.filter(({ guid }) => world.entities.has(guid));
  const hasArm = (guid: Guid): number => Number(world.entities.get(guid)?.route?.arm !== undefined);
  const [busiest] = present
    .filter(({ guid, packets }) => guid !== player && packets > 1)
    .sort((a, b) => hasArm(b.guid) - hasArm(a.guid) || b.packets - a.packets);
  const isAboutGeometry = entities.length <= 1 && (await recording.geometry()).length > 0;
  return {
    frame: toFrame(gap.to),
    entity: busiest?.guid ?? player ?? present[0]?.guid,
    panels: isAboutGeometry ? { left: "cells" } : {},
  };
}
