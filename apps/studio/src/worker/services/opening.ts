import {
  FRAMES_PER_SECOND,
  type Guid,
  MEASURES,
  playerGuidOf,
  shownPlaceOf,
  toFrame,
  type World,
} from "@dreamscope/core";
import type { View } from "@dreamscope/evidence";
import { crossGap, type Directory } from "@dreamscope/recording";
import type { Run } from "../runs";

/** At a login the player comes first, and its surroundings within about this long. */
const ARRIVAL_FRAMES = 3 * FRAMES_PER_SECOND;

/** The camera follows the selection, so it goes to the player unless a remote has a packet within this. */
const SOON_FRAMES = 10 * FRAMES_PER_SECOND;

/** In metres. */
const SIGHT = 30;

function isPlayerAlone(world: World): boolean {
  const player = playerGuidOf(world);
  return (
    player !== undefined &&
    [...world.entities.values()].every((entity) => entity.guid === player || !shownPlaceOf(entity))
  );
}

/** The frame by which the player's surroundings have arrived, if they come straight after it. */
function arrivalAfter({ entities }: Directory, first: number): number {
  return entities
    .flatMap(({ lifetimes }) => lifetimes[0]?.from ?? [])
    .reduce(
      (latest: number, from) => (from <= first + ARRIVAL_FRAMES ? Math.max(latest, from) : latest),
      first,
    );
}

/** The busiest of the remotes that can be seen together with the player. */
function likeliestRemote({ entities }: Directory, world: World): Guid | undefined {
  const distanceOf = (guid: Guid): number =>
    MEASURES.distance.read(world.entities.get(guid) ?? { guid }, world) ?? 0;
  const movers = entities.filter(
    ({ guid, kind, packets }) =>
      world.entities.has(guid) &&
      guid !== playerGuidOf(world) &&
      packets > 1 &&
      kind !== "item" &&
      kind !== "static",
  );
  const inSight = movers.filter(({ guid }) => distanceOf(guid) <= SIGHT);
  return inSight.sort((a, b) => b.packets - a.packets)[0]?.guid;
}

/** The first frame with something to see, and what to select there. */
async function opening({ recording }: Run): Promise<Pick<View, "frame" | "entity" | "panels">> {
  const directory = await recording.directory();
  const { entities, firstVisibleFrame } = directory;
  const reach = (frame: number) => crossGap(recording, { from: frame, to: frame });
  const first = await reach(Math.max(firstVisibleFrame ?? 0, recording.manifest.excerpt?.from ?? 0));
  const { gap, world } = isPlayerAlone(first.world)
    ? await reach(arrivalAfter(directory, first.gap.to))
    : first;
  const frame = toFrame(gap.to);
  const remote = likeliestRemote(directory, world);
  const movesSoon =
    remote && ((await recording.neighbour(frame, 1, remote)) ?? Infinity) - frame <= SOON_FRAMES;
  const isAboutGeometry = entities.length <= 1 && (await recording.geometry()).length > 0;
  return {
    frame,
    entity: (movesSoon ? remote : (playerGuidOf(world) ?? remote)) ?? world.entities.keys().next().value,
    panels: isAboutGeometry ? { left: "cells" } : {},
  };
}

export const services = { opening };
type OwnServices = typeof services;

declare module "../protocol" {
  interface Services extends OwnServices {}
}
