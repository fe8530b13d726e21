import { type Frame, type FrameRange, type Guid, toFrame, type Vec3 } from "@dreamscope/core";

export const CAMERA_MODES = ["orbit", "follow", "top"] as const;

/** `eye` and `target` are float64 metres from the world's south-west corner. */
export interface Camera {
  readonly mode: (typeof CAMERA_MODES)[number];
  readonly eye?: Vec3;
  readonly target?: Vec3;
}

/** Its centre is in metres from the landblock's corner. */
export interface ProbeSphere {
  readonly centre: Vec3;
  readonly radius: number;
  /** Takes the steeper slopes that a falling body lands on. */
  readonly airborne?: boolean;
  /** `0xXXYY`, where the game's data is to answer too. Without it, the centre is in the landblock of each dump. */
  readonly landblock?: number;
}

export interface Plot {
  readonly measure: string;
  /** Absent for a plot that follows the selection. */
  readonly guid?: Guid;
}

/** All that a link restores. */
export interface View {
  readonly frame: Frame;
  /** How many of the frame's events are applied; absent for all. */
  readonly event?: number;
  /** The stretch that the timeline is zoomed to. */
  readonly range?: FrameRange;
  readonly loop?: FrameRange;
  readonly entity?: Guid;
  readonly item?: Guid;
  /** `owner` is the cell or object that holds the polygon. Portals are numbered apart from the rest. */
  readonly polygon?: {
    readonly owner: number;
    readonly id: number;
    readonly portal?: boolean;
    /** For an object of the game's data: its landblock, and which of that model it is there. */
    readonly landblock?: number;
    readonly instance?: number;
  };
  readonly camera: Camera;
  /** Overrides of each layer's default. */
  readonly layers: Readonly<Record<string, boolean>>;
  /** Geometry above this height is hidden. */
  readonly cutaway?: number;
  readonly panels: { readonly left?: string; readonly bottom?: string };
  readonly plots: readonly Plot[];
  /** The filter text of each list: entities, deltas and so on. */
  readonly filters: Readonly<Record<string, string>>;
  readonly probe?: ProbeSphere;
  readonly note?: string;
}

export const DEFAULT_VIEW: View = {
  frame: toFrame(0),
  camera: { mode: "follow" },
  layers: {},
  panels: {},
  plots: [],
  filters: {},
};
