import type { Frame, FrameRange, Guid, ImportOptions, Provenance } from "@dreamscope/core";
import type { LinkQuery } from "../query";
import { DEFAULT_VIEW, type ProbeSphere, type View } from "../view";

export interface ScenarioRef {
  readonly name: string;
  readonly seed?: number;
  readonly fault?: string;
  readonly entities?: number;
  readonly seconds?: number;
}

/** A raw file that the recording was imported from. */
export interface InputRef {
  readonly name: string;
  readonly bytes: number;
  readonly sha256: string;
  readonly format: string;
  readonly importerVersion: number;
}

/** Which data a link is about, and where it may be had. */
export interface DataRef {
  /** The recording's hash. */
  readonly id?: string;
  readonly name?: string;
  readonly bytes?: number;
  readonly url?: string;
  readonly scenario?: ScenarioRef;
  readonly inputs?: readonly InputRef[];
  readonly options?: ImportOptions;
  /** The line or packet behind the link's frame. It finds the moment again when an importer cuts frames anew. */
  readonly record?: { readonly source: number; readonly record: number; readonly frame?: Frame };
  /** A compressed slice of the recording. */
  readonly slice?: Uint8Array;
  readonly live?: boolean;
}

export type PinSubject =
  | { readonly kind: "entity" | "item"; readonly guid: Guid }
  | { readonly kind: "probe"; readonly sphere: ProbeSphere }
  | { readonly kind: "world" };

/** Where a value is read. */
export interface PinTarget {
  readonly frame: Frame;
  readonly event?: number;
  readonly subject: PinSubject;
  readonly path: string;
}

/** A claim that a value was so. `value` is JSON, with null for unknown. */
export interface Pin extends PinTarget {
  readonly value: unknown;
  readonly provenance?: Provenance;
}

/** On a frame (`from` equals `to`), a range, an entity, or an entity over a range. */
export interface Note {
  readonly id: string;
  readonly text: string;
  readonly range?: FrameRange;
  readonly guid?: Guid;
  readonly author?: string;
}

export const ALIGNMENT_MODES = ["frame", "time", "event", "auto"] as const;

export interface Comparison {
  readonly data: DataRef;
  /** `offset` is the second run's frame less the first's, once it is known; in seconds for `time`. */
  readonly alignment: { readonly mode: (typeof ALIGNMENT_MODES)[number]; readonly offset?: number };
  /** Entities paired by the user, beyond those that share a GUID. */
  readonly matches: readonly { readonly a: Guid; readonly b: Guid }[];
  /** Metres. */
  readonly tolerance?: number;
}

export interface Link {
  readonly data: DataRef;
  readonly view: View;
  readonly pins: readonly Pin[];
  readonly notes: readonly Note[];
  readonly compare?: Comparison;
  readonly query?: LinkQuery;
  /** The patch levels of the game's data files that the sender had, with 0 for unknown. */
  readonly gameData?: { readonly portal: number; readonly cell: number };
  /** A few polygons of that data, compressed. */
  readonly polygons?: Uint8Array;
}

export const EMPTY_LINK: Link = { data: {}, view: DEFAULT_VIEW, pins: [], notes: [] };

export const namesData = (data: DataRef): boolean =>
  Boolean(data.id || data.url || data.scenario || data.inputs?.length || data.slice || data.live);
