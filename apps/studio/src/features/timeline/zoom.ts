import type { FrameRange } from "@dreamscope/core";
import { useEffect, useMemo } from "react";
import { pairwise } from "rxjs";
import { useRecording, useStudio, useView } from "../../bindings/use-studio";
import type { Studio } from "../../model/studio";
import { holds, lengthOf, placed, zoomed } from "./scale";

const wholeRange = (studio: Studio): FrameRange => ({ from: 0, to: studio.player.lastFrame() });

const unzoomed = (studio: Studio): FrameRange => ({
  from: Math.min(studio.player.firstFrame(), studio.player.lastFrame()),
  to: studio.player.lastFrame(),
});

/** A link may name a range that the recording does not have, or not yet. */
export function shownRange(studio: Studio): FrameRange {
  const { range } = studio.view$.value;
  return range ? placed(range.from, lengthOf(range), wholeRange(studio)) : unzoomed(studio);
}

export function useShownRange(): FrameRange {
  const studio = useStudio();
  useRecording();
  useView((view) => view.range);
  const { from, to } = shownRange(studio);
  return useMemo(() => ({ from, to }), [from, to]);
}

/** Zoomed all the way out, the view holds no range, and so grows with the recording. */
export function showRange(studio: Studio, wanted: FrameRange): void {
  const range = placed(wanted.from, lengthOf(wanted), wholeRange(studio));
  const { from, to } = unzoomed(studio);
  studio.view.change({ range: range.from === from && range.to === to ? undefined : range });
}

export const showAll = (studio: Studio): void => studio.view.change({ range: undefined });

/** Zooms about a frame: by default the playhead or, when that is out of sight, the middle. */
export function zoomBy(studio: Studio, factor: number, about: number = studio.view$.value.frame): void {
  const range = shownRange(studio);
  showRange(
    studio,
    zoomed(range, factor, holds(range, about) ? about : (range.from + range.to) / 2, wholeRange(studio)),
  );
}

/** Pans by a share of the range, and at least by a frame. */
export function panBy(studio: Studio, share: number): void {
  const range = shownRange(studio);
  const frames = Math.sign(share) * Math.ceil(Math.abs(share) * lengthOf(range));
  showRange(studio, { from: range.from + frames, to: range.to + frames });
}

/** Turns the page when the playhead moves out of sight. Panning away from a playhead at rest is left alone. */
export function useFollowedPlayhead(): void {
  const studio = useStudio();
  useEffect(() => {
    const following = studio.moment$.pipe(pairwise()).subscribe(([before, { handle, frame }]) => {
      const range = shownRange(studio);
      const moved = before.handle === handle && before.frame !== frame;
      if (!moved || holds(range, frame) || holds(range, studio.view$.value.frame)) return;
      const length = lengthOf(range);
      showRange(
        studio,
        placed(
          frame - Math.floor(length * (studio.player.playing$.value ? 0.05 : 0.5)),
          length,
          wholeRange(studio),
        ),
      );
    });
    return () => following.unsubscribe();
  }, [studio]);
}
