import type { EventType, FrameRange, Guid } from "@dreamscope/core";
import type { Recording } from "@dreamscope/recording";

export type AlignmentMode = "frame" | "time" | "event" | "auto";

export interface Alignment {
  readonly mode: AlignmentMode;
  /** B's clock less A's at the same moment: seconds for `time`, and otherwise frames. */
  readonly offset: number;
  /** How it was found, in a sentence. */
  readonly basis: string;
}

export interface Match {
  readonly a: Guid;
  readonly b: Guid;
}

/** Pairs the entities of A with those of B: as the user matched them, or else by GUID. */
export class Matching {
  private readonly forward: Map<Guid, Guid>;
  private readonly backward: Map<Guid, Guid>;

  constructor(readonly matches: readonly Match[]) {
    this.forward = new Map(matches.map(({ a, b }) => [a, b]));
    this.backward = new Map(matches.map(({ a, b }) => [b, a]));
  }

  /** Undefined when the entity with its GUID in B is paired with another. */
  inB(a: Guid): Guid | undefined {
    return this.forward.get(a) ?? (this.backward.has(a) ? undefined : a);
  }

  inA(b: Guid): Guid | undefined {
    return this.backward.get(b) ?? (this.forward.has(b) ? undefined : b);
  }
}

/** One run of a comparison. */
export interface Side {
  readonly recording: Recording;
  /** Its frames that the other run covers too. */
  readonly overlap: FrameRange;
  /** The types of event that it holds. */
  readonly types: readonly EventType[];
  /** Whether it would hold an event of this type, had one happened. What it never records is not missing from it. */
  records(type: string): boolean;
}

/** A setting that could not be used. */
export interface RefusedSetting {
  readonly setting: "alignment" | "on" | "shift" | "tolerance" | "matches";
  readonly message: string;
}

/** Two runs, lined up. Frames are A's unless they say otherwise. */
export interface Pairing {
  readonly a: Side;
  readonly b: Side;
  readonly alignment: Alignment;
  readonly matching: Matching;
  /** Metres. */
  readonly tolerance: number;
  readonly entities: { readonly shared: number; readonly onlyA: number; readonly onlyB: number };
  /** Why the two cannot be compared frame by frame, if they cannot. */
  readonly apart: string | null;
  /** With `fallBack`, the settings for which a default stands in. */
  readonly refused: readonly RefusedSetting[];
}
