import {
  type FrameRange,
  type GeometryEvent,
  landblockOf,
  playerGuidOf,
  shownPlaceOf,
  toFrame,
  toGuid,
  type World,
} from "@dreamscope/core";
import type { Recording } from "@dreamscope/recording";
import type { Link } from "../link/link";
import type { SliceChoice } from "./choice";
import { rangeToShare } from "./range";

/** With nothing selected and no player, this many entities stand for the scene. */
const MOST_UNSELECTED = 8;

type Moment = Pick<Link, "view" | "pins">;

function guidsOf({ view, pins }: Moment, world: World): number[] {
  const pinned = pins.map(({ subject }) => ("guid" in subject ? subject.guid : undefined));
  const wanted = [view.entity, view.item, ...pinned, ...view.plots.map((plot) => plot.guid)];
  const guids = [...new Set(wanted.filter((guid) => guid !== undefined))];
  if (guids.length > 0) return guids;
  const player = playerGuidOf(world);
  return player ? [player] : [...world.entities.keys()].slice(0, MOST_UNSELECTED);
}

/** A cellar's ramp, its stairwell and the floor above are three cells, and a sphere can touch them all. */
const PORTALS_AWAY = 2;

function throughPortals(cells: ReadonlySet<number>, geometry: readonly GeometryEvent[]): Set<number> {
  const reached = new Set(cells);
  for (const event of geometry) {
    if (event.type !== "cell") continue;
    for (const { to } of event.portals) {
      if (cells.has(to)) reached.add(event.cell);
      if (cells.has(event.cell)) reached.add(to);
    }
  }
  return reached;
}

/** Those of the cells that have a dump, and the objects placed in their landblocks. */
function geometryIn(cells: ReadonlySet<number>, geometry: readonly GeometryEvent[]): number[] {
  const blocks = new Set([...cells].map((cell) => cell >>> 16));
  return geometry.flatMap((event) => {
    if (event.type === "placement") return blocks.has(landblockOf(event.cell)) ? [event.object] : [];
    if (event.type === "object") return cells.has(event.object) ? [event.object] : [];
    return cells.has(event.cell) ? [event.cell] : [];
  });
}

async function geometryFor(
  recording: Recording,
  moment: Moment,
  guids: readonly number[],
  range: FrameRange,
  portalsAway: number,
): Promise<number[]> {
  const geometry = await recording.geometry();
  if (geometry.length === 0) return [];
  let cells = new Set<number>(moment.view.polygon ? [moment.view.polygon.owner] : []);
  for (const frame of [range.from, moment.view.frame, range.to]) {
    const world = await recording.worldAt(toFrame(frame));
    for (const guid of guids) {
      const entity = world.entities.get(toGuid(guid));
      const place = entity && (shownPlaceOf(entity) ?? entity.resolve?.to);
      if (place?.cell) cells.add(place.cell);
    }
  }
  for (let step = 0; step < portalsAway; step++) cells = throughPortals(cells, geometry);
  // A probe is answered by every cell, and with nobody in a cell the geometry is all there is to show.
  const probed = moment.view.probe || moment.pins.some((pin) => pin.subject.kind === "probe");
  const everything = geometry.map((event) => (event.type === "cell" ? event.cell : event.object));
  return [...new Set(probed || cells.size === 0 ? everything : geometryIn(cells, geometry))];
}

/** What a reader needs to see the moment and re-check its pins. */
export async function suggestChoice(
  recording: Recording,
  moment: Moment,
  wanted: {
    readonly range?: FrameRange;
    readonly guids?: readonly number[];
    readonly portalsAway?: number;
  } = {},
): Promise<SliceChoice> {
  const { view, pins } = moment;
  const range = rangeToShare(recording, moment, wanted.range);
  const world = await recording.worldAt(view.frame);
  const guids = [...new Set([...guidsOf(moment, world), ...(wanted.guids ?? [])])];
  const player = playerGuidOf(world);
  const isMover = (guid: number) => {
    const entity = world.entities.get(toGuid(guid));
    return (
      guid === player || entity?.resolve !== undefined || entity?.identity?.placeholder === "made-up-guid"
    );
  };
  return {
    range,
    guids,
    player,
    geometry: await geometryFor(recording, moment, guids, range, wanted.portalsAway ?? PORTALS_AWAY),
    collision: !player || guids.some(isMover) || pins.some((pin) => pin.subject.kind === "world"),
    sources: true,
  };
}
