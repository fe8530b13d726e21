import {
  type EventOf,
  FRAMES_PER_SECOND,
  type Frame,
  type Guid,
  type Place,
  type WorldEvent,
} from "@dreamscope/core";

export type StoryKind = "login" | "logout" | "teleport" | "fight" | "death" | "loot" | "disconnect" | "note";

export interface StoryEntry {
  readonly frame: Frame;
  /** The last frame of something that takes time, such as a fight. */
  until: Frame;
  readonly kind: StoryKind;
  /** Whom or what to select. */
  guid: Guid | null;
  /** It holds names from the recording, and is plain text. */
  text: string;
  /** Where a teleport led. */
  place?: Place;
}

/** What the parts of the story share while the events go by. */
export interface Telling {
  readonly player: Guid | undefined;
  /** The name that it has now, or its GUID. */
  nameOf(guid: Guid): string;
  identityOf(guid: Guid): EventOf<"identity"> | undefined;
  /** Adds an entry, which the caller may go on to fill in. */
  begin(at: WorldEvent, kind: StoryKind, guid: Guid | undefined, text: string): StoryEntry;
}

export const secondsAt = ({ frame, time }: WorldEvent): number => time ?? frame / FRAMES_PER_SECOND;
