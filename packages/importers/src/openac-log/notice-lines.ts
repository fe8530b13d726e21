// The few notices, printed whatever the variables are, that bear on motion. Others name accounts and
// characters, and are not kept.
import type { Draft } from "@dreamscope/core";
import {
  COUNT,
  type Groups,
  guidFrom,
  ID,
  type Line,
  type LineForm,
  millisecondsFrom,
  PLACE,
  placeFrom,
  SECONDS,
  type Statement,
  type TrailEntry,
} from "./line";

/** The group is the session's id, which a process with several sessions prints. */
export const NOTICE_PREFIX = String.raw`-- (?:\[([^\]]{1,100})\] )?`;
const NOTICE = new RegExp(`^${NOTICE_PREFIX} *`);

/** The session's id may be an account's name, so the text is kept without it. */
const noticeOf = (tag: string, text: string, says: Statement): Line => ({
  tag,
  text: text.replace(NOTICE, ""),
  fields: [],
  wording: "known",
  says,
});

const lifecycle: LineForm = {
  opening: "lifecycle: generation",
  pattern: new RegExp(`^${NOTICE_PREFIX}lifecycle: generation ${COUNT} ([A-Za-z]{1,40})(?: as ${ID})?`),
  read([, sessionId = "", generation, state, guid], text) {
    const player = state === "InWorld" && guid !== undefined ? guidFrom(guid) : undefined;
    return noticeOf("lifecycle", text, {
      kind: "lifecycle",
      sessionId,
      generation: Number(generation),
      player,
    });
  },
};

const portal: LineForm = {
  opening: "portal: reveal",
  pattern: new RegExp(
    `^${NOTICE_PREFIX}portal: reveal ${COUNT} [A-Za-z]{1,40} to ${ID}( completed)?( cancelled)?`,
  ),
  read([, sessionId = "", reveal, , completed, cancelled], text) {
    const stage = cancelled ? "cancelled" : completed ? "completed" : "begun";
    return noticeOf("portal", text, { kind: "portal", sessionId, reveal: Number(reveal), stage });
  },
};

const loginComplete: LineForm = {
  opening: "login complete sent:",
  pattern: new RegExp(`^(?:${NOTICE_PREFIX})?login complete sent: teleport ${COUNT} arrived at ${ID}`),
  read: ([, sessionId = ""], text) =>
    noticeOf("portal", text, { kind: "portal", sessionId, stage: "completed" }),
};

type TrailBody<Entry = TrailEntry> = Entry extends unknown ? Omit<Entry, "kind" | "sessionId"> : never;

/** The groups of `rest` start at 3. */
const trailForm = (opening: string, rest: string, read: (groups: Groups) => TrailBody): LineForm => ({
  opening,
  pattern: new RegExp(`^${NOTICE_PREFIX} *s=${SECONDS} ${rest}`),
  read: (groups, text) => ({
    ...noticeOf("trail", text, { kind: "trail", sessionId: groups[1] ?? "", ...read(groups) }),
    sessionTime: millisecondsFrom(groups[2]),
  }),
});

const ACTIONS: Readonly<Record<string, Draft<"command">["action"]>> = {
  MoveToState: "move",
  AutonomousPosition: "position",
  Jump: "jump",
};
/** The longer wording comes before the one that it starts with. */
const VERDICTS: Readonly<Record<string, Pick<Draft<"position">, "gate">>> = {
  taken: { gate: "Apply" },
  forced: { gate: "ForcePosition" },
  "refused as older": { gate: "Rejected" },
  refused: { gate: "Rejected" },
  "no player object": { gate: "Rejected" },
};
const anyOf = (table: object): string => `(${Object.keys(table).join("|")})`;

const sent = trailForm(
  "sent",
  `sent ${anyOf(ACTIONS)} cell ${PLACE} inst ${COUNT} ctl ${COUNT} tele ${COUNT} force ${COUNT} action ${COUNT}( contact)?`,
  (groups) => {
    const action = ACTIONS[groups[3] ?? ""] ?? "position";
    // A jump carries no contact bit.
    const grounded = groups[13] !== undefined || (action === "jump" ? undefined : false);
    return { sent: { action, place: placeFrom(groups, 4), grounded } };
  },
);

const got = trailForm(
  "got",
  `got (UpdatePosition|CreateObject|UpdateObject) cell ${PLACE} inst ${COUNT} pos ${COUNT} tele ${COUNT} force ${COUNT} ${anyOf(VERDICTS)}`,
  (groups) => ({
    got: {
      place: placeFrom(groups, 4),
      cause: groups[3] === "UpdatePosition" ? "update" : "create",
      gate: VERDICTS[groups[12] ?? ""]?.gate ?? "Rejected",
      stamps: {
        instance: Number(groups[8]),
        position: Number(groups[9]),
        teleport: Number(groups[10]),
        forcePosition: Number(groups[11]),
      },
    },
  }),
);

const teleport = trailForm("teleport", `teleport (${COUNT} (?:started|arrived in cell ${ID}))`, (groups) => ({
  note: `Teleport ${groups[3]}`,
}));

const ended = trailForm("generation ended", "generation ended", () => ({ note: "The generation ended" }));

export const NOTICE_FORMS: readonly LineForm[] = [lifecycle, portal, loginComplete];
export const TRAIL_FORMS: readonly LineForm[] = [sent, got, teleport, ended];
