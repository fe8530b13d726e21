import type { FrameRange } from "@dreamscope/core";
import { useEffect, useMemo } from "react";
import { pairwise } from "rxjs";
import { moment$ } from "../../engine/moment";
import { useSession } from "../../engine/session";
import { firstFrame, lastFrame, playing$ } from "../../engine/transport";
import { changeView, useView, view$ } from "../../engine/view";
import { holds, lengthOf, placed, zoomed } from "./scale";

const wholeRange = (): FrameRange => ({ from: 0, to: lastFrame() });

const unzoomed = (): FrameRange => ({ from: Math.min(firstFrame(), lastFrame()), to: lastFrame() });

/** A link may name a range that the recording does not have, or not yet. */
export function shownRange(): FrameRange {
  const { range } = view$.value;
  return range ? placed(range.from, lengthOf(range), wholeRange()) : unzoomed();
}

export function useShownRange(): FrameRange {
  useSession();
  useView((view) => view.range);
  const { from, to } = shownRange();
  return useMemo(() => ({ from, to }), [from, to]);
}

/** Zoomed all the way out, the view holds no range, and so grows with the recording. */
export function showRange(wanted: FrameRange): void {
  const range = placed(wanted.from, lengthOf(wanted), wholeRange());
  const { from, to } = unzoomed();
  changeView({ range: range.from === from && range.to === to ? undefined : range });
}

export const showAll = (): void => changeView({ range: undefined });

/** Zooms about a frame: by default the playhead or, when that is out of sight, the middle. */
export function zoomBy(factor: number, about: number = view$.value.frame): void {
  const range = shownRange();
  showRange(zoomed(range, factor, holds(range, about) ? about : (range.from + range.to) / 2, wholeRange()));
}

/** Pans by a share of the range, and at least by a frame. */
export function panBy(share: number): void {
  const range = shownRange();
  const frames = Math.sign(share) * Math.ceil(Math.abs(share) * lengthOf(range));
  showRange({ from: range.from + frames, to: range.to + frames });
}

/** Turns the page when the playhead moves out of sight. Panning away from a playhead at rest is left alone. */
export function useFollowedPlayhead(): void {
  useEffect(() => {
    const following = moment$.pipe(pairwise()).subscribe(([before, { handle, frame }]) => {
      const range = shownRange();
      const moved = before.handle === handle && before.frame !== frame;
      if (!moved || holds(range, frame) || holds(range, view$.value.frame)) return;
      const length = lengthOf(range);
      showRange(placed(frame - Math.floor(length * (playing$.value ? 0.05 : 0.5)), length, wholeRange()));
    });
    return () => following.unsubscribe();
  }, []);
}
