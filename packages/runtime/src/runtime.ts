// An operation commits all of its edges, through the reducer that a replay uses, before anyone hears of the
// first. So no callback ever runs in the middle of one, and none can be left editing an incarnation or a
// generation that a callback replaced. Only what it returns is checked again afterwards.
import {
  applyEvent,
  copyWorld,
  createWorld,
  type Delta,
  type Draft,
  type Emit,
  type Envelope,
  type Guid,
  isDelta,
  type Provenance,
  toFrame,
  type World,
} from "@dreamscope/core";
import { createChannel } from "./channel";
import {
  type Creation,
  createDirectory,
  type Directory,
  type EntityKey,
  type EntityRef,
  type EntityView,
  findEntity,
} from "./directory";
import { type Host, linkHost } from "./host";
import { type Ledger, sealed, sealedEvent } from "./ledger";
import { createLocalIds, type LocalIdRange } from "./local-ids";
import { createObjectTable, findItem, type Item, type ObjectTable } from "./object-table";
import { type EntityDelta, type Notice, type Streams, streamsOf } from "./streams";

export interface RuntimeOptions {
  readonly host?: Host;
  /** Told when the host throws. The commit stands either way. */
  readonly onHostError?: (error: unknown, delta: Delta) => void;
  /** The frame, and any time or source, for what is committed now. Frame 0 by default. */
  readonly now?: () => Pick<Envelope, "frame"> & Partial<Envelope>;
  /** Overrides that of `now`. "recorded" when neither says. */
  readonly provenance?: Provenance;
  /** Gets all that a recording needs: deltas, `move` stages and `generation` edges. Its errors reach the caller. */
  readonly emit?: Emit;
  readonly localIds?: LocalIdRange;
}

type Operations = Omit<Directory, "create"> & ObjectTable;

/** A handle on one generation. Each operation says whether it committed anything; once sealed, none does. */
export type Session = {
  readonly [Name in keyof Operations]: (...input: Parameters<Operations[Name]>) => boolean;
} & {
  readonly generation: number;
  /** The entity's key, unless the create was stale or a subscriber has already retired it. */
  create(creation: Creation): EntityKey | undefined;
};

export interface Runtime extends Streams {
  /** The open generation. If there is none, this opens the next. */
  session(): Session;
  /** Withdraws and removes everything, then seals the open generation. */
  reset(): void;
  entity(ref: EntityRef): EntityView | undefined;
  entities(): EntityView[];
  item(guid: Guid): Item | undefined;
  items(): Item[];
  /** Offers the host each teardown that it still owes, and returns those that it fails again. */
  retryTeardowns(): EntityDelta[];
  /** Completes the observables, and drops what has not been delivered. */
  dispose(): void;
}

const FIRST_FRAME: Pick<Envelope, "frame"> & Partial<Envelope> = { frame: toFrame(0) };

export function createRuntime(options: RuntimeOptions = {}): Runtime {
  const { now = () => FIRST_FRAME, onHostError = (error) => console.error(error) } = options;
  const world = createWorld();
  const localIds = createLocalIds(options.localIds);
  const failures: unknown[] = [];
  let open: Session | undefined;
  let generation = 0;
  let sequence = 0;
  let commits = 0;
  let commitsShown = 0;
  let disposed = false;

  const host = linkHost(options.host, localIds.release, (error, delta) =>
    attempt(() => onHostError(error, delta)),
  );
  const channel = createChannel<Notice>({
    first(notice) {
      if (notice.type === "snapshot") return;
      attempt(() => options.emit?.(notice));
      if (isDelta(notice)) host.offer(notice);
    },
    settled() {
      if (commitsShown === commits) return;
      commitsShown = commits;
      // Copied for the first who asks, and kept: that subscriber may commit before the next is told.
      let snapshot: World | undefined;
      channel.post({ type: "snapshot", world: () => (snapshot ??= copyWorld(world)) });
    },
  });

  function attempt(callback: () => void): void {
    try {
      callback();
    } catch (error) {
      failures.push(error);
    }
  }

  function record(draft: Draft): void {
    const envelope = now();
    const provenance = options.provenance ?? envelope.provenance ?? "recorded";
    const event = sealedEvent(envelope, provenance, draft);
    applyEvent(world, event);
    commits++;
    channel.post(event);
  }

  function publish(): void {
    channel.deliver();
    if (failures.length > 0) throw failures.splice(0)[0];
  }

  const ledger: Ledger = {
    world,
    commit: (change) => record({ generation, sequence: ++sequence, ...change }),
    note: record,
  };
  const { tearDown: tearDownEntities, ...directory } = createDirectory(ledger, localIds);
  const { tearDown: tearDownItems, ...table } = createObjectTable(ledger);

  function handleOn(own: number): Session {
    function run(change: () => void): boolean {
      if (open?.generation !== own) return false;
      const before = commits;
      change();
      const committed = commits > before;
      publish();
      return committed;
    }
    const operations = Object.entries<(...input: never[]) => void>({ ...directory, ...table }).map(
      ([name, operation]) => [name, (...input: never[]) => run(() => operation(...input))],
    );
    return {
      ...(Object.fromEntries(operations) as Session),
      generation: own,
      create(creation) {
        let made: EntityView | undefined;
        run(() => {
          directory.create(creation);
          made = findEntity(world, { guid: creation.guid, incarnation: creation.incarnation });
        });
        if (!made || open?.generation !== own || !findEntity(world, made)) return undefined;
        return sealed({ guid: made.guid, incarnation: made.incarnation, localId: made.localId });
      },
    };
  }

  const viewOf = <View extends object>(view?: View): View | undefined => view && sealed(view);
  const entity = (ref: EntityRef) => viewOf(findEntity(world, ref));
  const item = (guid: Guid) => viewOf(findItem(world, guid));

  return {
    ...streamsOf(channel.values$, () => copyWorld(world)),
    session() {
      if (open) return open;
      if (disposed) return handleOn(generation);
      const session = handleOn(++generation);
      open = session;
      sequence = 0;
      record({ type: "generation", generation, edge: "opened" });
      publish();
      return session;
    },
    reset() {
      host.retry();
      if (!open) return;
      open = undefined;
      tearDownEntities();
      tearDownItems();
      record({ type: "generation", generation, edge: "sealed" });
      publish();
    },
    entity,
    entities: () => [...world.entities.keys()].flatMap((guid) => entity(guid) ?? []),
    item,
    items: () => [...world.items.keys()].flatMap((guid) => item(guid) ?? []),
    retryTeardowns() {
      host.retry();
      return host.owed();
    },
    dispose() {
      disposed = true;
      open = undefined;
      channel.close();
    },
  };
}
