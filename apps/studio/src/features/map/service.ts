import type { EventType, Guid, WorldEvent } from "@dreamscope/core";
import { trackWalkedCells, WALKING_EVENTS, type WalkedCell } from "@dreamscope/geometry";
import type { Run } from "../../worker/runs";
import { waitWhileScrubbing } from "../../worker/scheduling";
import { type Leg, PATH_EVENTS, trackPath } from "./path";

interface Tracker {
  add(events: readonly WorldEvent[]): void;
}

interface Pass<Own> {
  readonly tracker: Own;
  /** The first frame that has not been read. */
  from: number;
  reading: Promise<unknown>;
}

type Passes<Own> = WeakMap<Run["recording"], Pass<Own>>;

/** Reads on from where the last call stopped, so a live recording is read once. */
async function readOn<Own extends Tracker>(
  { recording, signal }: Run,
  passes: Passes<Own>,
  start: () => Own,
  types: readonly EventType[],
): Promise<Own> {
  const pass = passes.get(recording) ?? { tracker: start(), from: 0, reading: Promise.resolve() };
  passes.set(recording, pass);
  pass.reading = pass.reading.then(async () => {
    // The last frame of a recording that still grows may gain events.
    const to = recording.frames - (recording.finished ? 1 : 2);
    if (to < pass.from) return;
    for await (const batch of recording.read({ from: pass.from, to }, types)) {
      pass.tracker.add(batch);
      await waitWhileScrubbing();
      signal.throwIfAborted();
    }
    pass.from = to + 1;
  });
  await pass.reading.catch((error: unknown) => {
    passes.delete(recording);
    throw error;
  });
  return pass.tracker;
}

const playerPaths: Passes<ReturnType<typeof trackPath>> = new WeakMap();
const walks: Passes<ReturnType<typeof trackWalkedCells>> = new WeakMap();

/** Of the entity or, with null, of the player. */
async function sessionPath(run: Run, guid: Guid | null): Promise<Leg[]> {
  const passes = guid === null ? playerPaths : new WeakMap();
  return (await readOn(run, passes, () => trackPath(guid ?? undefined), PATH_EVENTS)).legs();
}

const walkedCells = async (run: Run): Promise<WalkedCell[]> =>
  (await readOn(run, walks, trackWalkedCells, WALKING_EVENTS)).cells();

export const services = { sessionPath, walkedCells };
type OwnServices = typeof services;

declare module "../../worker/protocol" {
  interface Services extends OwnServices {}
}
