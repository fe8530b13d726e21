// The lines of OPENAC_PROBE_OBJECTS and OPENAC_PROBE_EXTERNAL_CONTAINER.
import type { Draft } from "@dreamscope/core";
import {
  COUNT,
  cellFrom,
  float32,
  guidFrom,
  ID,
  type LineForm,
  millisecondsFrom,
  NAME,
  numberField,
  numberFrom,
  PLAIN,
  STAMP,
  startingWith,
} from "./line";

const EDGES: Readonly<Record<string, Draft<"lifetime">["edge"]>> = {
  created: "created",
  "created again": "created-again",
  resent: "resent",
  "stale create ignored": "stale-create",
  "described again": "described",
  "deleted by the server": "deleted",
  "delete for another incarnation ignored": "delete-ignored",
  "delete held for a create": "delete-held",
  "forgotten by the client": "forgotten",
};

const HEAD = String.raw`\[objects\] ${STAMP}`;

const lifetimeForm = ([words, edge]: [string, Draft<"lifetime">["edge"]]): LineForm => ({
  opening: `${words} 0x`,
  ending: /( m apart|player at unknown)$/,
  pattern: startingWith(
    `${HEAD} ${words} ${ID}(?: ${NAME})? inst=${COUNT} at (?:${ID}|nowhere),`,
    String.raw`player at (?:${ID}|unknown)(?: (\d+|NaN|inf) m apart)?`,
  ),
  read(groups, text) {
    const guid = guidFrom(groups[2]);
    const distance = numberFrom(groups[7]);
    const lifetime: Draft<"lifetime"> = {
      type: "lifetime",
      guid,
      edge,
      incarnation: Number(groups[4]),
      cell: cellFrom(groups[5]),
      playerCell: cellFrom(groups[6]),
      playerDistance: float32(distance),
    };
    return {
      tag: "objects",
      text,
      guid,
      fields: [numberField("apart", distance)],
      stamp: millisecondsFrom(groups[1]),
      wording: "known",
      says: { kind: "object", lifetime, name: groups[3] },
    };
  },
});

const emptied: LineForm = {
  opening: "world emptied with",
  pattern: startingWith(`${HEAD} world emptied with ${COUNT} objects`),
  read: (groups, text) => ({
    tag: "objects",
    text,
    fields: [numberField("objects", Number(groups[2]))],
    stamp: millisecondsFrom(groups[1]),
    wording: "known",
    says: { kind: "emptied" },
  }),
};

export const OBJECT_FORMS: readonly LineForm[] = [...Object.entries(EDGES).map(lifetimeForm), emptied];

export const CONTAINER_FORM: LineForm = {
  opening: "",
  pattern: startingWith(String.raw`\[external-container\] ${STAMP} .{1,200} \(requested ${ID}, open ${ID}\)`),
  read: (groups, text) => ({
    tag: "external-container",
    text,
    fields: [
      { key: "requested", value: groups[2] ?? null },
      { key: "open", value: groups[3] ?? null },
    ],
    stamp: millisecondsFrom(groups[1]),
    wording: "known",
    says: PLAIN,
  }),
};
