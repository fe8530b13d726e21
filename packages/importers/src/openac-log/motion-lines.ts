// The lines of OPENAC_MOTION_LOG.
import type { Draft, Field } from "@dreamscope/core";
import {
  COUNT,
  float32,
  type Groups,
  guidFrom,
  ID,
  type Line,
  type LineForm,
  millisecondsFrom,
  NUMBER,
  numberField,
  numberFrom,
  PLAIN,
  pairsIn,
  STAMP,
  startingWith,
} from "./line";

type Motion = Draft<"motion">;

const HEAD = String.raw`\[motion\] ${STAMP}`;
const COMMAND = `${ID}@${NUMBER}`;
/** Seven groups. */
const STATE = String.raw`style=${ID} fwd=${COMMAND} side=${COMMAND} turn=${COMMAND}(?: actions=\[[\w#*@. -]*\])?`;
const ENDS_WITH_STATE = /( turn=\w+@-?\d+\.\d\d|@-?\d+\.\d\d\])$/;

/** By the movement type on the wire. */
const KINDS: Readonly<Record<number, Motion["kind"]>> = {
  6: "move-to-object",
  7: "move-to-position",
  8: "turn-to-object",
  9: "turn-to-heading",
};
const FORWARD: Readonly<Record<number, Motion["forward"]>> = {
  0: "stand",
  1090519043: "stand",
  1157627909: "walk",
  1157627910: "walk-backwards",
  1140850695: "run",
  1073741841: "dead",
};
/** Rightwards and clockwise are positive. */
const SIDESTEP_SIGNS: Readonly<Record<number, number>> = { 1694498831: 1, 1694498832: -1 };
const TURN_SIGNS: Readonly<Record<number, number>> = { 1694498829: 1, 1694498830: -1 };

function stateFrom(groups: Groups, at: number): Omit<Motion, "type" | "guid"> {
  const speed = (part: number): number | undefined => float32(numberFrom(groups[at + part + 1]));
  const signed = (part: number, signs: typeof TURN_SIGNS): number | undefined => {
    const sign = signs[Number(groups[at + part])];
    return sign && sign * (speed(part) ?? 1);
  };
  return {
    kind: "state",
    forward: FORWARD[Number(groups[at + 1])] ?? "other",
    forwardSpeed: speed(1),
    sidestepSpeed: signed(3, SIDESTEP_SIGNS),
    turnSpeed: signed(5, TURN_SIGNS),
  };
}

const COMMAND_KEYS = ["fwd", "side", "turn"].map((key) => [key, `${key}.speed`] as const);

function stateFields(groups: Groups, at: number): Field[] {
  if (groups[at] === undefined) return [];
  const fields: Field[] = [{ key: "style", value: groups[at] }];
  COMMAND_KEYS.forEach(([key, speedKey], index) => {
    const speed = numberFrom(groups[at + 2 + 2 * index]);
    fields.push({ key, value: groups[at + 1 + 2 * index] ?? null }, numberField(speedKey, speed));
  });
  return fields;
}

const lineOf = (groups: Groups, text: string, fields: Field[]): Line => ({
  tag: "motion",
  text,
  guid: guidFrom(groups[2]),
  fields,
  stamp: millisecondsFrom(groups[1]),
  wording: "known",
  says: PLAIN,
});

const received: LineForm = {
  opening: "recv",
  ending: ENDS_WITH_STATE,
  pattern: startingWith(
    `${HEAD} recv ${ID} seq=${COUNT} ctl=${COUNT} auto=([01]) type=${COUNT}(?: ${STATE})?`,
  ),
  read(groups, text) {
    const numbers = ["seq", "ctl", "auto", "type"].map((key, at) => numberField(key, Number(groups[3 + at])));
    const line = lineOf(groups, text, [...numbers, ...stateFields(groups, 7)]);
    const kind = KINDS[Number(groups[6])];
    const said = kind ? { kind } : groups[7] !== undefined && stateFrom(groups, 7);
    if (!said) return line;
    const motion: Motion = { type: "motion", guid: guidFrom(groups[2]), ...said };
    return { ...line, says: { kind: "motion", motion, stamp: Number(groups[3]) } };
  },
};

const takenUp = (opening: string): LineForm => ({
  opening,
  ending: ENDS_WITH_STATE,
  pattern: startingWith(`${HEAD} ${opening} ${ID} serial=${COUNT} (?:session-body|server-only) ${STATE}`),
  read: (groups, text) =>
    lineOf(groups, text, [numberField("serial", Number(groups[3])), ...stateFields(groups, 4)]),
});

const fromWindow: LineForm = {
  opening: "window",
  pattern: startingWith(`${HEAD} window ${ID} (.*)`),
  read: (groups, text) => ({ ...lineOf(groups, text, pairsIn(groups[3] ?? "")), wording: "free text" }),
};

export const MOTION_FORMS: readonly LineForm[] = [
  received,
  takenUp("applied"),
  takenUp("interrupted"),
  fromWindow,
];
