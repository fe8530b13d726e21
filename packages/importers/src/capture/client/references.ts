// Says when a message names an object that the client does not hold.
import type { Draft, Guid } from "@dreamscope/core";
import type { Meaning, Message } from "../wire/message";
import type { ClientWorld } from "./client-world";

export function noteReferences(
  { out, objects }: ClientWorld,
  { direction, opcode }: Message,
  meaning: Meaning,
): void {
  /** `isInWorld` is set where the message is never about something in a pack. */
  const check = (guid: Guid | undefined, role: Draft<"reference">["role"], isInWorld: boolean): void => {
    const absence = guid && objects.absenceOf(guid, isInWorld);
    if (guid && absence) out.recorded({ type: "reference", guid, direction, opcode, role, ...absence });
  };

  switch (meaning.kind) {
    case "position":
    case "vector":
    case "health":
      check(meaning.guid, "subject", true);
      break;
    case "movement":
      check(meaning.guid, "subject", true);
      check(meaning.movement.motion.target ?? meaning.movement.motion.stickTo, "target", true);
      break;
    case "state":
    case "appearance":
    case "pickup":
    case "stack":
      check(meaning.guid, "subject", false);
      break;
    case "note":
      if (direction === "server") check(meaning.guid, "subject", false);
      break;
    case "parent":
      check(meaning.guid, "subject", false);
      check(meaning.parent, "parent", true);
      break;
    case "attacker":
      check(meaning.attacker, "attacker", true);
      break;
    case "attack":
      check(meaning.guid, "target", true);
      break;
    case "request":
      check(meaning.guid, "target", false);
      check(meaning.request.target, "target", false);
      break;
  }
}
