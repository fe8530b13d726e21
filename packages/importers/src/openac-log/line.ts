// What a line of OpenAC's log can say, and the parts that the lines' patterns are built from.
import {
  type CellId,
  type Draft,
  type Field,
  type Guid,
  type Place,
  toCellId,
  toGuid,
} from "@dreamscope/core";
import { numberValue } from "../tagged-log/values";

export type PositionStamps = NonNullable<Draft<"position">["stamps"]>;

/** Lines wait two minutes for their turn, so the values, which make a dozen objects, stay text until then. */
export interface UpdateLine {
  readonly kind: "update";
  readonly guid: Guid;
  readonly name: string;
  readonly grounded: boolean;
  /** Undefined for a wording that this release does not know. */
  readonly handling: Handling | undefined;
  /** From `seq=` on. */
  readonly values: string;
}

export interface Update extends Omit<UpdateLine, "kind" | "values"> {
  readonly stamps: PositionStamps;
  readonly server: Place;
  readonly before: Place | undefined;
  readonly after: Place | undefined;
  readonly gap: number | undefined;
  readonly playerDistance: number | undefined;
}

export type Handling =
  | Pick<Draft<"route">, "arm" | "disposition" | "effect" | "firstPacket" | "bodyContact" | "willTick">
  | "refused"
  | "no body"
  | "body dropped";

export type TrailEntry = { readonly kind: "trail"; readonly sessionId: string } & (
  | { readonly sent: Omit<Draft<"command">, "type" | "guid"> }
  | { readonly got: Omit<Draft<"position">, "type" | "guid"> }
  | { readonly note: string }
);

export type Statement =
  | UpdateLine
  | TrailEntry
  | { readonly kind: "apart"; readonly guid: Guid; readonly name: string; server: Place; body: Place }
  | { readonly kind: "order"; readonly motion: Omit<Draft<"motion">, "type" | "guid">; targetName?: string }
  | { readonly kind: "motion"; readonly motion: Draft<"motion">; readonly stamp: number }
  | { readonly kind: "object"; readonly lifetime: Draft<"lifetime">; readonly name: string | undefined }
  | { readonly kind: "emptied" }
  | { readonly kind: "lifecycle"; sessionId: string; generation: number; player: Guid | undefined }
  | {
      readonly kind: "portal";
      sessionId: string;
      reveal?: number;
      stage: "begun" | "completed" | "cancelled";
    }
  | { readonly kind: "net-tick" }
  /** The line is kept to be searched and plotted, and means nothing more. */
  | { readonly kind: "plain" };

export interface Line {
  readonly tag: string;
  readonly text: string;
  readonly guid?: Guid;
  readonly fields: Field[];
  /** Its `t=`, in milliseconds. */
  readonly stamp?: number;
  /** Its `s=`, in milliseconds. */
  readonly sessionTime?: number;
  /** Either kind of text may hold anything, so it is shared only by choice. */
  readonly wording: "known" | "free text" | "unknown";
  readonly says: Statement;
}

/** One form of line. `read` gets the groups of a pattern that matched from the line's start. */
export interface LineForm {
  /** What follows the tag and the clocks. A line that starts so and does not match is damaged, or newer. */
  readonly opening: string;
  readonly pattern: RegExp;
  /** How a line of this form ends, by which a newer wording is told from a line that was cut. */
  readonly ending?: RegExp;
  read(groups: Groups, text: string): Line;
}

export type Groups = readonly (string | undefined)[];

export const ID = "(0x[0-9A-Fa-f]{8})";
export const COUNT = String.raw`(\d{1,15})`;
export const NUMBER = String.raw`(-?\d+\.\d+|NaN|-?inf|\?)`;
export const SECONDS = String.raw`(\d{1,12}\.\d{3})`;
export const STAMP = String.raw`t=(\d{1,6}\.\d{3})`;
/** Four groups. */
export const PLACE = String.raw`${ID} \(${NUMBER}, ${NUMBER}, ${NUMBER}\)`;
export const PLACE_OR_NONE = `(?:${PLACE}|none)`;
/** Names are not escaped, so one ends only where the rest of the pattern matches. */
export const NAME = '"(.{0,255}?)"';

export const PLAIN: Statement = { kind: "plain" };

export const startingWith = (...parts: string[]): RegExp => new RegExp(`^${parts.join(" ")}`, "s");
export const guidFrom = (text: string | undefined): Guid => toGuid(Number(text));
export const cellFrom = (text: string | undefined): CellId | undefined =>
  text === undefined ? undefined : toCellId(Number(text));
export const millisecondsFrom = (seconds: string | undefined): number => Math.round(Number(seconds) * 1000);

/** As Rust prints a float. The log's `?` is unknown. */
export function numberFrom(text: string | undefined): number | undefined {
  if (text === undefined || text === "?") return undefined;
  const number = Number(text);
  return Number.isNaN(number) ? Number(text.replace("inf", "Infinity")) : number;
}

export const float32 = (value: number | undefined): number | undefined => value && Math.fround(value);
const coordinate = (text: string | undefined): number => Math.fround(numberFrom(text) ?? Number.NaN);

/** The place whose four groups start at `at`. */
export const placeFrom = (groups: Groups, at: number): Place => ({
  cell: toCellId(Number(groups[at])),
  x: coordinate(groups[at + 1]),
  y: coordinate(groups[at + 2]),
  z: coordinate(groups[at + 3]),
});

export const optionalPlaceFrom = (groups: Groups, at: number): Place | undefined =>
  groups[at] === undefined ? undefined : placeFrom(groups, at);

export const numberField = (key: string, value: number | undefined): Field => ({
  key,
  value: value === undefined ? null : numberValue(value),
});

/** Every `key=value` in the text. A unit after a number, as in `17ms`, is dropped. */
export const pairsIn = (text: string): Field[] =>
  Array.from(text.matchAll(/(?<=^| )([\w/-]+)=(\S+)/g), ([, key = "", value = ""]) =>
    /^(-?\d+(\.\d+)?|NaN|-?inf|\?)(ms)?$/.test(value)
      ? numberField(key, numberFrom(value.replace("ms", "")))
      : { key, value },
  );
