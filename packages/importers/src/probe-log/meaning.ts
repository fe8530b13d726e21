import type { Draft, Guid, Place } from "@dreamscope/core";
import type { Entry } from "../tagged-log/entry";

/** What earlier lines said that a later one needs. */
export interface Memory {
  /** The `find-start` of the move that `[step-walk]` is going through. Its `find-end` uses `wanted` up. */
  start?: Pick<Draft<"resolve">, "guid" | "from" | "radius"> & { readonly wanted?: Place };
  /** Once a log has `[resolve]` lines, other tags would only repeat its moves. */
  hasResolves?: boolean;
  readonly assumptions: Set<string>;
}

export interface Meant {
  readonly guid?: Guid;
  readonly isPlayer?: boolean;
  readonly events: readonly Draft[];
}

export type Meaning = (entry: Entry, memory: Memory) => Meant;
