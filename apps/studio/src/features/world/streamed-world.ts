import { type Entity, type EventOf, type Place, toCellId } from "@dreamscope/core";
import type { Solid } from "@dreamscope/geometry";
import { merge, type Observable } from "rxjs";
import type { Studio } from "../../model/studio";
import type { SceneBeyondDumps } from "./service";
import { Streamed } from "./streamed";
import type { DrawnShape, Indoors, Outdoors } from "./worker/meshes";

/** What the world is read from: the game's files, a scenario's own world, or the few polygons of a link. */
export type Basis = "files" | "built-in" | "polygons";

/** Numbers, joined with commas. */
type Key = string;

/** The nearby geometry is asked for about the middle of a cube of this size, so that most steps ask for nothing. */
const NEAR_STEP = 8;
/** In metres. It covers the cube, and then a body's section and its blocker. */
export const NEAR_REACH = 14;

const shapeKeys = new WeakMap<EventOf<"identity">, Key>();

export function shapeKeyOf({ identity }: Entity): Key | undefined {
  if (!identity?.setup) return undefined;
  if (!shapeKeys.has(identity)) shapeKeys.set(identity, `${identity.setup},${identity.scale ?? 1}`);
  return shapeKeys.get(identity);
}

export const nearKeyOf = ({ cell, x, y, z }: Place): Key =>
  [cell, ...[x, y, z].map((metres) => (Math.floor(metres / NEAR_STEP) + 0.5) * NEAR_STEP)].join();

export const probeKeyOf = ({ cell, x, y, z }: Place, radius: number): Key => [cell, x, y, z, radius].join();

const numbersIn = (key: Key): number[] => key.split(",").map(Number);

function placeIn(key: Key): Place {
  const [cell = 0, x = 0, y = 0, z = 0] = numbersIn(key);
  return { cell: toCellId(cell), x, y, z };
}

/** The parts of one recording's world that the page is using. Other files, or another link's polygons, make a new one. */
export class StreamedWorld {
  readonly outdoors: Streamed<number, Outdoors>;
  readonly indoors: Streamed<number, Indoors>;
  readonly shapes: Streamed<Key, DrawnShape | null>;
  readonly near: Streamed<Key, SceneBeyondDumps>;
  readonly probed: Streamed<Key, SceneBeyondDumps>;
  /** By landblock, id and, for an object, instance. */
  readonly solids: Streamed<Key, Solid | null>;
  readonly arrivals$: Observable<unknown>;
  private readonly all: { loaded$: Observable<unknown>; ready(): Promise<void>; dispose(): void }[] = [];

  constructor(
    { queryClient, worker, notices }: Studio,
    handle: number,
    readonly revision: number,
    readonly basis: Basis,
  ) {
    const run = { handle };
    const streamed = <Id extends string | number, Value>(name: string, load: (id: Id) => Promise<Value>) => {
      const scope = [handle, "world", revision, name];
      const made = new Streamed({ client: queryClient, scope, load, onError: notices.reportError });
      this.all.push(made);
      return made;
    };
    this.outdoors = streamed("outdoors", (id: number) => worker.ask(run, "worldOutdoors", id));
    this.indoors = streamed("indoors", (id: number) => worker.ask(run, "worldIndoors", id));
    this.shapes = streamed("shapes", (key: Key) => {
      const [setup = 0, scale = 1] = numbersIn(key);
      return worker.ask(run, "worldShape", setup, scale);
    });
    this.near = streamed("near", (key: Key) => worker.ask(run, "worldNear", placeIn(key), NEAR_REACH));
    this.probed = streamed("probed", (key: Key) =>
      worker.ask(run, "worldToProbe", placeIn(key), numbersIn(key)[4] ?? 0),
    );
    this.solids = streamed("solids", (key: Key) => {
      const [landblock = 0, id = 0, instance] = numbersIn(key);
      return worker.ask(run, "worldSolid", landblock, id, instance);
    });
    this.arrivals$ = merge(...this.all.map(({ loaded$ }) => loaded$));
  }

  /** Undefined until it has arrived, and for an entity whose setup is unknown. */
  shapeOf(entity: Entity): DrawnShape | undefined {
    const key = shapeKeyOf(entity);
    return (key && this.shapes.loaded$.value.get(key)) || undefined;
  }

  async ready(): Promise<void> {
    await Promise.all(this.all.map((each) => each.ready()));
  }

  dispose(): void {
    for (const each of this.all) each.dispose();
  }
}
