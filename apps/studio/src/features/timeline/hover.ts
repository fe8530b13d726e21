import type { FrameRange } from "@dreamscope/core";
import { BehaviorSubject } from "rxjs";
import { FeatureState } from "../../model/feature";
import { formatCount } from "../../ui/format";

/** What a track has to say about the place under the pointer. */
export interface Readout {
  /** The frames that it speaks of, where they are not the pointer's own. */
  readonly range?: FrameRange;
  readonly lines: readonly string[];
  /** What a click does there, besides moving the playhead. */
  readonly run?: () => void;
}

export interface Hover extends Readout {
  readonly frame: number;
  readonly clientX: number;
  readonly clientY: number;
}

/** What the pointer rests on. */
export class TimelineHover extends FeatureState {
  /** The cursor that the timeline's lanes and all plots share. */
  readonly hover$ = new BehaviorSubject<Hover | null>(null);
}

export const describeFrames = ({ from, to }: FrameRange): string =>
  from === to ? `frame ${formatCount(from)}` : `frames ${formatCount(from)} to ${formatCount(to)}`;
