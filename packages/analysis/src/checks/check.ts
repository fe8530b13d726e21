import type { Client, Entity, EventOf, EventType, Frame, GeometryEvent, Guid, World } from "@dreamscope/core";
import type { ClientRules } from "@dreamscope/motion";
import type { LoadedLandblocks } from "./world/loaded-landblocks";

/** A position in a recording. */
export interface EventPosition {
  readonly frame: Frame;
  /** How many of the frame's events lead up to it, its own included. */
  readonly event?: number;
}

/** One that is reported in a handler, at that event's frame, is taken to be about that event. */
export interface Observation extends EventPosition {
  readonly guid?: Guid;
  /** For an entity that the world does not yet know by name. */
  readonly name?: string;
  /** What was expected and what happened, in plain words, with the numbers. */
  readonly message: string;
  /** The ID of a known divergence of which this is a case, such as "AP-87". */
  readonly divergence?: string;
}

export interface CheckContext {
  /** The world before the event being handled, which may hold modelled values. */
  readonly world: World;
  readonly geometry: readonly GeometryEvent[];
  /** The dumps and the game's data together, where the event being handled is. */
  readonly landblocks: LoadedLandblocks;
  /** Whose rules the recording is held to. */
  readonly client: Client;
  /** The event being handled, to keep for a finding that only later events will show. */
  here(): EventPosition;
  /** The time of the frame being handled, in seconds. */
  now(): number;
  /** Counts one case that the check could judge. With none, it ends as not checked. */
  judged(): void;
  report(observation: Observation): void;
}

/**
 * Handlers never get modelled events: judging those would pass our guess off as the client's conduct.
 * `entity` is the event's own, as it stood before, looked up once for all checks.
 */
export type Watcher = { readonly [Type in EventType]?: (event: EventOf<Type>, entity?: Entity) => void } & {
  /** Before the first event of each frame that has any, and before `end`: time has passed. */
  readonly clock?: () => void;
  /** After the last event of each frame that has any; `world` then includes them all. */
  readonly frameEnd?: (frame: Frame) => void;
  /** At the end of the recording. */
  readonly end?: (lastFrame: Frame, seconds: number | null) => void;
};

export interface Check {
  readonly id: string;
  /** The contract, in one sentence. */
  readonly contract: string;
  /** The data that it needs, to finish the sentence "Not checked: the recording has no…". */
  readonly needs: string;
  /** The scene layer that shows its findings best. */
  readonly layer?: "leashes" | "queues" | "arms" | "trails" | "cells" | "contacts";
  /** It reasons from what never happened, so it stops at the first damaged part of a recording. */
  readonly needsWholeHistory?: boolean;
  /** For a contract that only some clients have: the rule that says whether this one does. */
  readonly onlyIf?: keyof ClientRules;
  watch(context: CheckContext): Watcher;
}
