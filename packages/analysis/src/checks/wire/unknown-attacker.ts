// A blow is told by the attacker's name alone. Where the server gives its GUID too, wire/unknown-object judges it.
import { playerGuidOf } from "@dreamscope/core";
import type { Check } from "../check";
import { type Wait, Waits } from "../waits";
import { counted } from "../wording";
import { onSessionEnd } from "./session-end";
import { CREATE_PATIENCE_SECONDS, LEAST_CREATE_SECONDS } from "./unknown-object";

export const unknownAttacker: Check = {
  id: "wire/unknown-attacker",
  contract:
    "Whatever attacks the player bears the name of an object that the client holds, or is created soon after.",
  needs: "attack on the player whose attacker it can look for",
  watch(context) {
    const { world, judged, report } = context;
    const reported = new Set<string>();

    function reportBreach({ moment, subject }: Wait<{ attacks: number }>, name: string): void {
      judged();
      reported.add(name);
      const message = `Expected a create for the attacker, but the player took ${counted(subject.attacks, "attack")} from "${name}", and the client held nothing of that name.`;
      report({ ...moment, guid: playerGuidOf(world), message });
    }
    const awaited = new Waits(context, CREATE_PATIENCE_SECONDS, reportBreach);

    function endSession(): void {
      for (const [name, wait] of awaited.takeOlderThan(LEAST_CREATE_SECONDS)) reportBreach(wait, name);
      reported.clear();
    }

    return {
      ...onSessionEnd(endSession),
      clock: awaited.clock,
      combat({ kind, guid, unheldName }) {
        if (kind !== "hurt" && kind !== "evade") return;
        if (guid && world.entities.get(guid)?.identity?.name !== undefined) judged();
        if (unheldName === undefined || reported.has(unheldName)) return;
        awaited.begin(unheldName, { attacks: 0 });
        const wait = awaited.get(unheldName);
        if (wait) wait.attacks++;
      },
      identity({ name }) {
        if (name === undefined) return;
        awaited.settle(name);
        reported.delete(name);
      },
      end: endSession,
    };
  },
};
