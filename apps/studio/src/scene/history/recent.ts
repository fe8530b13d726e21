// The recent past arrives in blocks of frames, and is cut off at the moment's own frame when it is painted.
// So it may be late after a seek, but it never shows another frame than the rest of the studio does.
import type { Guid } from "@dreamscope/core";
import { Subject } from "rxjs";
import { reportError } from "../../engine/notices";
import type { Session } from "../../engine/session";
import { ask } from "../../engine/worker";
import type { History } from "../../worker/services/history";
import { detailed } from "../layers/crowding";
import type { Stage } from "../layers/layer";

const LONGEST_REACH = 240;
const BLOCKS_IN_REACH = 4;
/** The past shares the worker and its cache with seeks, so a dense recording shows less of it. */
const MOST_EVENTS_IN_REACH = 60_000;
/** A scrub through a dense recording reads no past until it rests. */
const REST_MS = 120;

interface Block {
  readonly history: History;
  readonly guids: ReadonlySet<Guid>;
  /** The last frame read, which in a growing recording may be short of the block's end. */
  readonly to: number;
}

export const historyArrived$ = new Subject<void>();

let kept = { handle: 0, size: 1, blocks: new Map<number, Block>() };
let wanted: Stage | undefined;
let loading: Promise<void> | undefined;

function storeFor({ handle, eventCount, frames }: Session): typeof kept {
  if (kept.handle === handle) return kept;
  const reach = Math.min(LONGEST_REACH, (MOST_EVENTS_IN_REACH * frames) / Math.max(eventCount, 1));
  kept = { handle, size: Math.max(Math.floor(reach / BLOCKS_IN_REACH), 1), blocks: new Map() };
  return kept;
}

/** How many frames back the scene looks. */
export const reachOf = (session: Session): number => storeFor(session).size * BLOCKS_IN_REACH;

function indexesAt({ session, moment }: Stage): number[] {
  const last = Math.floor(moment.frame / storeFor(session).size);
  return Array.from({ length: BLOCKS_IN_REACH + 1 }, (_, back) => last - back).filter((index) => index >= 0);
}

const guidsOn = (stage: Stage): Guid[] => detailed(stage).map(({ entity }) => entity.guid);

function missingAt(stage: Stage): number | undefined {
  const { blocks, size } = storeFor(stage.session);
  const guids = guidsOn(stage);
  return indexesAt(stage).find((index) => {
    const block = blocks.get(index);
    const whole = block && block.to >= Math.min((index + 1) * size - 1, stage.moment.frame);
    return !whole || guids.some((guid) => !block.guids.has(guid));
  });
}

async function loadBlock(stage: Stage, index: number): Promise<void> {
  const { session } = stage;
  const { blocks, size } = storeFor(session);
  const guids = guidsOn(stage);
  const to = Math.min((index + 1) * size, Math.max(session.frames, stage.moment.frame + 1)) - 1;
  const history = await ask(session, "history", { from: index * size, to }, guids).catch((error): History => {
    reportError(error);
    return { footprints: new Map(), leaps: [], losses: [] };
  });
  for (const other of blocks.keys()) if (Math.abs(other - index) > 3 * BLOCKS_IN_REACH) blocks.delete(other);
  blocks.set(index, { history, guids: new Set(guids), to });
}

async function loadWanted(): Promise<void> {
  for (let stage = wanted; stage; stage = wanted) {
    const index = missingAt(stage);
    if (index === undefined) return;
    const { blocks } = storeFor(stage.session);
    const afterJump = !indexesAt(stage).some((each) => blocks.has(each));
    if (afterJump && reachOf(stage.session) < LONGEST_REACH) {
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
      if (wanted && Math.abs(wanted.moment.frame - stage.moment.frame) > reachOf(stage.session)) continue;
      if (wanted?.session.handle !== stage.session.handle) continue;
    }
    await loadBlock(stage, index);
  }
}

export function historyReady(stage: Stage): Promise<void> {
  wanted = stage;
  if (!loading && missingAt(stage) !== undefined) {
    loading = loadWanted().finally(() => {
      loading = undefined;
      historyArrived$.next();
    });
  }
  return loading ?? Promise.resolve();
}

/** What has arrived of one list of the past, oldest first, with the moment's own frame once all of it is applied. */
export function recent<Item extends { readonly frame: number }>(
  stage: Stage,
  select: (history: History) => readonly Item[] | undefined,
  reach = reachOf(stage.session),
): Item[] {
  if (wanted !== stage) void historyReady(stage);
  const { blocks, size } = storeFor(stage.session);
  const { frame: now, event } = stage.moment;
  const from = now - Math.min(reach, reachOf(stage.session));
  const parts: Item[][] = [];
  for (const index of indexesAt(stage)) {
    const block = blocks.get(index);
    const items = block && select(block.history);
    // Nothing is joined across a block that has not arrived, save the newest, which play has only just entered.
    if (!items && index < Math.floor(now / size)) break;
    if (items)
      parts.unshift(
        items.filter(({ frame }) => frame >= from && (frame < now || (frame === now && event === undefined))),
      );
  }
  return parts.flat();
}
