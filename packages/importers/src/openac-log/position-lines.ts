// The lines of OPENAC_POSITION_LOG.
import type { Draft } from "@dreamscope/core";
import {
  float32,
  type Groups,
  guidFrom,
  type Handling,
  ID,
  type Line,
  type LineForm,
  millisecondsFrom,
  NAME,
  NUMBER,
  numberField,
  numberFrom,
  optionalPlaceFrom,
  PLACE,
  PLACE_OR_NONE,
  pairsIn,
  placeFrom,
  SECONDS,
  STAMP,
  startingWith,
  type Update,
  type UpdateLine,
} from "./line";
import { ValueScanner } from "./value-scanner";

const HEAD = String.raw`\[position\] ${STAMP} s=${SECONDS}`;
const SEQUENCE = String.raw`(\d{1,5})`;
const ENDS_WITH_PLAYER = / player=\S+ m$/;

const NEAR = { arm: "SteadyStateInterpolate", disposition: "Interpolate" } as const;
const IGNORED = { arm: "AirborneNoOperation", disposition: "NoPositionOperation", effect: "none" } as const;
const CELL_WRITTEN = new RegExp(`^ignored, no ground flag, cell written ${ID} over ${ID}$`);

// biome-ignore format: a table
const HANDLINGS = new Map<string, Handling>([
  ["glide",                                     { ...NEAR, effect: "enqueued" }],
  ["jump (first update)",                       { ...NEAR, effect: "snapped", firstPacket: true }],
  ["jump (more than 4 m)",                      { ...NEAR, effect: "snapped", firstPacket: false, willTick: true }],
  ["placed (beyond 96 m)",                      { ...NEAR, effect: "snapped", firstPacket: false, willTick: false }],
  ["jump (body off the ground)",                { arm: "AirborneSnap", effect: "snapped", bodyContact: false }],
  ["placed (teleport)",                         { arm: "TeleportPlacement", disposition: "SetPosition", effect: "placed" }],
  ["placed (far)",                              { arm: "FarSnapPlacement", disposition: "SetPositionSimple", effect: "placed" }],
  ["ignored, no ground flag, cell unchanged",   IGNORED],
  ["rejected (sequence)",                       "refused"],
  ["rejected (bad position)",                   { disposition: "RejectedData", effect: "none" }],
  ["rejected (not authoritative)",              { disposition: "RejectedAuthority", effect: "none" }],
  ["rejected (no position yet)",                { disposition: "AwaitFreshPosition", effect: "none" }],
  ["no body (resting where the server put it)", "no body"],
  ["no body (entering the world)",              "no body"],
  ["no body (left the resident landblocks)",    "body dropped"],
]);

const withoutGroups = (pattern: string): string => pattern.replace(/(?<!\\)\((?!\?)/g, "(?:");

const update: LineForm = {
  opening: "update",
  ending: ENDS_WITH_PLAYER,
  pattern: startingWith(
    `${HEAD} update ${ID} ${NAME}`,
    `(${withoutGroups(`seq=${SEQUENCE}/${SEQUENCE}/${SEQUENCE}/${SEQUENCE}`)}`,
    String.raw`ground=(?:(y)es|no) ([\w ,.()-]{1,120}?)`,
    withoutGroups(`server=${PLACE} body=${PLACE_OR_NONE} -> ${PLACE_OR_NONE}`),
    `${withoutGroups(`gap=${NUMBER} -> ${NUMBER} m player=${NUMBER} m`)})`,
  ),
  read(groups, text) {
    const guid = guidFrom(groups[3]);
    const words = groups[7] ?? "";
    const handling = HANDLINGS.get(words) ?? (CELL_WRITTEN.test(words) ? IGNORED : undefined);
    const grounded = groups[6] !== undefined;
    return {
      tag: "position",
      text,
      guid,
      // Its numbers are all in its other events, from which they can be plotted.
      fields: [],
      stamp: millisecondsFrom(groups[1]),
      sessionTime: millisecondsFrom(groups[2]),
      wording: handling ? "known" : "unknown",
      says: { kind: "update", guid, name: groups[4] ?? "", grounded, handling, values: groups[5] ?? "" },
    };
  },
};

export function readUpdate({ guid, name, grounded, handling, values: text }: UpdateLine): Update {
  const values = new ValueScanner(text);
  const stamps = {
    instance: values.count("seq="),
    position: values.count("/"),
    teleport: values.count("/"),
    forcePosition: values.count("/"),
  };
  const server = values.skip(" ground=").skipKey().place("");
  const before = values.placeOrNone(" body=");
  const after = values.placeOrNone(" -> ");
  const gap = float32(values.number(" gap="));
  values.number(" -> ");
  const playerDistance = float32(values.number(" m player="));
  return { guid, name, grounded, handling, stamps, server, before, after, gap, playerDistance };
}

const headOf = (groups: Groups, text: string): Omit<Line, "fields" | "says"> => ({
  tag: "position",
  text,
  stamp: millisecondsFrom(groups[1]),
  sessionTime: millisecondsFrom(groups[2]),
  wording: "known",
});

const apart: LineForm = {
  opening: "apart",
  ending: ENDS_WITH_PLAYER,
  pattern: startingWith(
    `${HEAD} apart ${ID} ${NAME} gap=${NUMBER} m server=${PLACE} body=${PLACE}`,
    `since update=${NUMBER} s since moved=${NUMBER} s player=${NUMBER} m`,
  ),
  read(groups, text) {
    const guid = guidFrom(groups[3]);
    const numbers = { gap: 5, sinceUpdate: 14, sinceMoved: 15, player: 16 };
    return {
      ...headOf(groups, text),
      guid,
      fields: Object.entries(numbers).map(([key, at]) => numberField(key, numberFrom(groups[at]))),
      says: {
        kind: "apart",
        guid,
        name: groups[4] ?? "",
        server: placeFrom(groups, 6),
        body: placeFrom(groups, 10),
      },
    };
  },
};

const ORDER_KINDS: Readonly<Record<string, Draft<"motion">["kind"]>> = {
  MoveToObject: "move-to-object",
  MoveToPosition: "move-to-position",
  TurnToObject: "turn-to-object",
  TurnToHeading: "turn-to-heading",
};
const WHY = String.raw`\([a-z' ,-]{1,80}\)`;
const STEER = [
  `via=(?:body|stand-in|order place ${WHY}) steer=${PLACE_OR_NONE}(?: target gap=${NUMBER} m)?`,
  `(?:via=order heading ${WHY} )?heading=${NUMBER}`,
].join("|");
const TWO_DECIMALS = String.raw`(?:-?\d+\.\d\d|NaN|-?inf)`;
const ORDER_FIELDS = ["distance min fail speed walk_run run_rate", "speed heading"]
  .map((keys) => keys.replace(/\w+/g, `$&=${TWO_DECIMALS}`))
  .join("|");

const order: LineForm = {
  opening: "order",
  ending: / (run_rate|heading)=-?\d+\.\d\d$/,
  pattern: startingWith(
    `${HEAD} order (${Object.keys(ORDER_KINDS).join("|")})(?: target=${ID} ${NAME})?`,
    `(?:${STEER}) (${ORDER_FIELDS})`,
  ),
  read(groups, text) {
    const fields = pairsIn(groups[12] ?? "");
    const field = (name: string): number | undefined => {
      const value = fields.find(({ key }) => key === name)?.value;
      return value === undefined ? undefined : Math.fround(Number(value));
    };
    const motion = {
      kind: ORDER_KINDS[groups[3] ?? ""] ?? "state",
      target: groups[4] === undefined ? undefined : guidFrom(groups[4]),
      destination: optionalPlaceFrom(groups, 6),
      speed: field("speed"),
      runRate: field("run_rate"),
      stopDistance: field("distance"),
      runThreshold: field("walk_run"),
      heading: float32(numberFrom(groups[11])) ?? field("heading"),
    };
    const gap = groups[10] === undefined ? [] : [numberField("targetGap", numberFrom(groups[10]))];
    return {
      ...headOf(groups, text),
      fields: [...fields, ...gap],
      says: { kind: "order", motion, targetName: groups[5] },
    };
  },
};

export const POSITION_FORMS: readonly LineForm[] = [update, apart, order];
