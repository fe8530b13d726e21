// The recent past arrives in blocks of frames, and is cut off at the moment's own frame when it is painted.
// So it may be late after a seek, but it never shows another frame than the rest of the studio does.

import type { Guid } from "@dreamscope/core";
import { FeatureState } from "../../model/feature";
import type { OpenRecording } from "../../model/recordings";
import { HeldQueries } from "../held-queries";
import { detailed } from "../layers/crowding";
import type { LayerContext } from "../layers/layer";
import { SceneState } from "../scene-state";
import type { History } from "./service";

const LONGEST_REACH = 240;
const BLOCKS_IN_REACH = 4;
/** Trails are read in the same worker as seeks, and share its cache, so a dense recording has shorter ones. */
const MOST_EVENTS_IN_REACH = 60_000;
/** A scrub through a dense recording reads no past until it rests. */
const REST_MS = 120;

interface Block {
  readonly history: History;
  readonly guids: ReadonlySet<Guid>;
  /** The last frame read, which in a growing recording may be short of the block's end. */
  readonly to: number;
}

/** The blocks of one recording's past that the scene is using. */
class HistoryBlocks extends FeatureState {
  private readonly recording = this.studio.recording$.value;
  readonly blocks = new HeldQueries<number, Block>(this.studio.queryClient, [
    this.recording?.handle,
    "history",
  ]);
  /** How many frames a block has. */
  readonly size = blockSizeFor(this.recording);
  wanted: LayerContext | undefined;
  loading: Promise<void> | undefined;

  override dispose(): void {
    super.dispose();
    this.blocks.dispose();
  }
}

function blockSizeFor(recording: OpenRecording | null): number {
  const { frames = 0, eventCount = 0 } = recording ?? {};
  const reach = Math.min(LONGEST_REACH, (MOST_EVENTS_IN_REACH * frames) / Math.max(eventCount, 1));
  return Math.max(Math.floor(reach / BLOCKS_IN_REACH), 1);
}

const storeFor = ({ studio }: LayerContext): HistoryBlocks => studio.recordingState(HistoryBlocks);

/** How many frames back the scene looks. */
export const reachOf = (context: LayerContext): number => storeFor(context).size * BLOCKS_IN_REACH;

function indexesAt(context: LayerContext): number[] {
  const last = Math.floor(context.moment.frame / storeFor(context).size);
  return Array.from({ length: BLOCKS_IN_REACH + 1 }, (_, back) => last - back).filter((index) => index >= 0);
}

const guidsOn = (context: LayerContext): Guid[] => detailed(context).map(({ entity }) => entity.guid);

function missingAt(context: LayerContext): number | undefined {
  const { blocks, size } = storeFor(context);
  const guids = guidsOn(context);
  return indexesAt(context).find((index) => {
    const block = blocks.get(index);
    const whole = block && block.to >= Math.min((index + 1) * size - 1, context.moment.frame);
    return !whole || guids.some((guid) => !block.guids.has(guid));
  });
}

async function loadBlock(context: LayerContext, index: number): Promise<void> {
  const { recording } = context;
  const { blocks, size } = storeFor(context);
  const guids = guidsOn(context);
  const to = Math.min((index + 1) * size, Math.max(recording.frames, context.moment.frame + 1)) - 1;
  const read = async (): Promise<Block> => {
    const history = await context.studio.worker
      .ask(recording, "history", { from: index * size, to }, guids)
      .catch((error): History => {
        context.studio.notices.reportError(error);
        return { trails: new Map(), snaps: [], losses: [] };
      });
    return { history, guids: new Set(guids), to };
  };
  await blocks.fetch(index, read);
}

async function loadWanted(store: HistoryBlocks): Promise<void> {
  for (let context = store.wanted; context && !store.signal.aborted; context = store.wanted) {
    const index = missingAt(context);
    if (index === undefined) return;
    const { blocks } = store;
    const afterJump = !indexesAt(context).some((each) => blocks.get(each));
    if (afterJump && reachOf(context) < LONGEST_REACH) {
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
      if (store.wanted && Math.abs(store.wanted.moment.frame - context.moment.frame) > reachOf(context))
        continue;
      if (store.signal.aborted) return;
    }
    if (store.wanted && indexesAt(store.wanted).includes(index)) await loadBlock(context, index);
  }
}

export function historyReady(context: LayerContext): Promise<void> {
  const store = storeFor(context);
  store.wanted = context;
  store.blocks.hold(indexesAt(context));
  if (!store.loading && missingAt(context) !== undefined) {
    store.loading = loadWanted(store).finally(() => {
      store.loading = undefined;
      context.studio.state(SceneState).redraw$.next();
    });
  }
  return store.loading ?? Promise.resolve();
}

/** What has arrived of one list of the past, oldest first, with the moment's own frame once all of it is applied. */
export function recent<Item extends { readonly frame: number }>(
  context: LayerContext,
  select: (history: History) => readonly Item[] | undefined,
  reach = reachOf(context),
): Item[] {
  if (storeFor(context).wanted !== context) void historyReady(context);
  const { blocks, size } = storeFor(context);
  const { frame: now, event } = context.moment;
  const from = now - Math.min(reach, reachOf(context));
  const parts: Item[][] = [];
  for (const index of indexesAt(context)) {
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
