import type { Frame, FrameRange, Guid } from "@dreamscope/core";
import type { Check } from "./check";

export interface Occurrence {
  readonly frame: Frame;
  /** How many of the frame's events lead up to the guilty one, itself included. Null if it is no one event. */
  readonly event: number | null;
  readonly guid: Guid | null;
  readonly message: string;
}

/** What one check saw of one entity. Its frame and message are those of the earliest occurrence. */
export interface Finding extends Occurrence {
  readonly check: string;
  readonly name: string | null;
  readonly layer: NonNullable<Check["layer"]> | null;
  /** The ID of the known divergence that explains it. */
  readonly accepted: string | null;
  readonly count: number;
  readonly lastFrame: Frame;
  /** The first of the `count` occurrences. */
  readonly occurrences: readonly Occurrence[];
}

export interface CheckResult {
  readonly id: string;
  readonly contract: string;
  readonly status: "passed" | "failed" | "not-checked";
  readonly cases: number;
  /** Why it was not checked. */
  readonly lacks: string | null;
  /** What the check threw, after which it saw no more of the recording. */
  readonly error: string | null;
}

export interface DivergenceUse {
  readonly id: string;
  readonly reason: string;
  readonly builtIn: boolean;
  /** How many occurrences it accepted. With none, the entry is unused. */
  readonly matches: number;
}

export interface CheckReport {
  readonly checks: readonly CheckResult[];
  /** In frame order. */
  readonly findings: readonly Finding[];
  readonly divergences: readonly DivergenceUse[];
  /** Damaged frames, which no check saw. */
  readonly gaps: readonly FrameRange[];
}
