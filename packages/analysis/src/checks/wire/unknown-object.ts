// Updates often overtake their create, so an object is reported only when none has come for a while. Only what the
// recording can know is judged: an object of a session that it joined late may have been created before it began.
import { distanceBetween, type EventOf, formatId, type Guid, playerGuidOf } from "@dreamscope/core";
import { DEFAULT_SETTINGS } from "@dreamscope/motion";
import type { Check, EventPosition } from "../check";
import type { RetailHabit } from "../divergences";
import { areNeighbours, playerPlace } from "../player-place";
import { secondsOf } from "../seconds";
import { type Wait, Waits } from "../waits";
import { counted } from "../wording";
import { PORTAL_PATIENCE_SECONDS } from "./teleport-unfinished";

type Reference = Pick<EventOf<"reference">, "role" | "absence" | "since">;

/** Long enough for a create to be asked for and sent again. */
export const CREATE_PATIENCE_SECONDS = 10;
/** A session that ends sooner than this after an update may only have cut off its create. */
export const LEAST_CREATE_SECONDS = 1;
/** Updates that were on their way when their object was deleted. */
const STRAGGLER_FRAMES = 150;
const UPDATE_POSITION = 0xf748;
const MOST_NAMED = 10;

/** The objects that were named, and never created, while the player was in portal space. */
interface Arrival {
  readonly portal: EventOf<"portal">;
  readonly moment: EventPosition;
  readonly guids: Set<Guid>;
}

function describe({ role, absence, since }: Reference): string {
  const use = role === "subject" ? "updated it" : `named it as ${role === "attacker" ? "an" : "a"} ${role}`;
  if (absence === "never-created")
    return `Expected a create for this object, but the server ${use} and never sent one.`;
  const when = since === undefined ? "" : ` at frame ${since}`;
  const loss =
    absence === "forgotten" ? `The client forgot this object${when}` : `This object was deleted${when}`;
  return `${loss}. Expected a new create, but the server ${use} and sent none.`;
}

export const unknownObject: Check = {
  id: "wire/unknown-object",
  contract:
    "Every object that the server updates or refers to is one that the client holds, or is created soon after.",
  needs: "login or far teleport, before which any object may have been created",
  needsWholeHistory: true,
  watch(context) {
    const { world, judged, report, here, now } = context;
    const reported = new Set<Guid>();
    /** Objects of which only positions have come, all from beyond the range in which a body is ticked. */
    const distant = new Map<Guid, Wait<Reference>>();
    /** Those that some other message has named too. */
    const otherwiseNamed = new Set<Guid>();
    /** Since the login. An item's messages have no `reference`, as the client lists it all the same. */
    const created = new Set<Guid>();
    let arrivals: Arrival[] = [];
    let canKnow = false;

    function reportBreach(moment: EventPosition, guid: Guid, reference: Reference): void {
      judged();
      reported.add(guid);
      report({ ...(distant.get(guid)?.moment ?? moment), guid, message: describe(reference) });
      distant.delete(guid);
    }
    const awaited = new Waits<Guid, Reference>(context, CREATE_PATIENCE_SECONDS, (wait, guid) =>
      reportBreach(wait.moment, guid, wait.subject),
    );

    function miss(guid: Guid, reference: Reference): void {
      if (reported.has(guid)) return;
      const { portal } = world.newest;
      const isArriving = portal?.edge === "entered" && now() - secondsOf(portal) <= PORTAL_PATIENCE_SECONDS;
      if (!portal || !isArriving || reference.role === "attacker") {
        awaited.begin(guid, reference);
        for (const { guids } of arrivals) guids.delete(guid);
        return;
      }
      if (arrivals.at(-1)?.portal !== portal) arrivals.push({ portal, moment: here(), guids: new Set() });
      if (!awaited.get(guid)) arrivals.at(-1)?.guids.add(guid);
    }

    function nameItem(guid: Guid): void {
      if (!canKnow || created.has(guid) || guid === playerGuidOf(world)) return;
      otherwiseNamed.add(guid);
      miss(guid, { role: "subject", absence: "never-created" });
    }

    function endSession(): void {
      for (const [guid, { moment, subject }] of awaited.takeOlderThan(LEAST_CREATE_SECONDS))
        reportBreach(moment, guid, subject);
      for (const [guid, { moment, subject }] of distant) {
        if (subject.absence !== "never-created") reportBreach(moment, guid, subject);
        else {
          const message =
            "The server sent only positions of this object, all from far away, and had not created it by the end.";
          judged();
          report({ ...moment, guid, message, divergence: "retail-late-create" satisfies RetailHabit });
        }
      }
      distant.clear();
      otherwiseNamed.clear();
      created.clear();
      for (const { moment, guids } of arrivals.filter((arrival) => arrival.guids.size > 0)) {
        const named = [...guids].slice(0, MOST_NAMED).map((guid) => formatId(guid));
        const message = `While the player was in portal space the server updated ${counted(guids.size, "object")} that it never created or named again: ${named.join(", ")}${guids.size > MOST_NAMED ? " and others" : ""}.`;
        judged();
        report({ ...moment, message, divergence: "retail-arrival" satisfies RetailHabit });
      }
      arrivals = [];
      reported.clear();
    }

    return {
      clock: awaited.clock,
      marker({ kind }) {
        if (kind !== "login" && kind !== "logout") return;
        endSession();
        canKnow = kind === "login";
      },
      reference(reference) {
        const { guid, direction, opcode, absence, since, frame } = reference;
        const isStraggler = absence === "deleted" && frame - (since ?? frame) <= STRAGGLER_FRAMES;
        if (direction !== "server" || isStraggler) return;
        if (opcode !== UPDATE_POSITION && absence === "never-created") otherwiseNamed.add(guid);
        miss(guid, reference);
      },
      item({ guid, cause }) {
        if (cause === "update") nameItem(guid);
        else if (cause === "create") created.add(guid);
      },
      listing({ items }) {
        for (const guid of items) nameItem(guid);
      },
      position({ frame, guid, place }) {
        const wait = awaited.waitFor(guid);
        const player = wait?.moment.frame === frame && !otherwiseNamed.has(guid) && playerPlace(world);
        if (!player || !(distanceBetween(player, place) > DEFAULT_SETTINGS.farDistance)) return;
        awaited.cancel(guid);
        // The server may give up what has left a moment after the client does.
        const hasLeft = wait.subject.absence === "forgotten" && !areNeighbours(player.cell, place.cell);
        if (!hasLeft && !distant.has(guid)) distant.set(guid, wait);
      },
      identity({ guid, name, placeholder }) {
        if (placeholder === "never-created") {
          if (canKnow) miss(guid, { role: "subject", absence: "never-created" });
          return;
        }
        created.add(guid);
        if (canKnow || awaited.get(guid) || distant.has(guid)) judged();
        const first = distant.get(guid);
        if (first && now() - first.since > CREATE_PATIENCE_SECONDS) {
          const message = `The server sent positions of this distant object for ${(now() - first.since).toFixed(0)} s before it created it.`;
          report({
            ...first.moment,
            guid,
            name,
            message,
            divergence: "retail-late-create" satisfies RetailHabit,
          });
        }
        distant.delete(guid);
        awaited.cancel(guid);
        reported.delete(guid);
        otherwiseNamed.delete(guid);
        for (const { guids } of arrivals) guids.delete(guid);
      },
      end: endSession,
    };
  },
};
