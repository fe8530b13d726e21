import { type Guid, PhysicsState, playerGuidOf } from "@dreamscope/core";
import type { Check } from "../check";
import { Waits } from "../waits";

/** Retail teleports take 7 to 9 s, and a slow disk takes longer. */
export const PORTAL_PATIENCE_SECONDS = 30;

const PLAYER_CREATE = 0xf746;

interface Journey {
  readonly kind: "login" | "teleport";
  readonly guid: Guid | undefined;
  loaded: boolean;
}

export const teleportUnfinished: Check = {
  id: "wire/teleport-unfinished",
  contract: `Within ${PORTAL_PATIENCE_SECONDS} s of entering portal space, by a login or a teleport, the player has finished loading and is shown again.`,
  needs: "login or teleport of the player that it follows to the end",
  watch(context) {
    const { world, judged, report } = context;
    let hidden = false;
    // A client's log can name its player and never tell of the loading, so only the wire's login is waited on.
    let loggingIn: Guid | undefined;
    const journeys = new Waits<"player", Journey>(context, PORTAL_PATIENCE_SECONDS, ({ moment, subject }) => {
      const failing = subject.loaded ? "had loaded and was still hidden" : "had not finished loading";
      const message = `Expected the ${subject.kind} to be over within ${PORTAL_PATIENCE_SECONDS} s, but by then the player ${failing}.`;
      judged();
      report({ ...moment, guid: subject.guid, message });
    });

    function begin(kind: Journey["kind"], guid: Guid | undefined): void {
      // A teleport out of a loading that never ended is the same stay in portal space.
      if (kind === "login" || journeys.get("player")?.loaded) journeys.cancel("player");
      journeys.begin("player", { kind, guid, loaded: false });
    }

    function settleIfArrived(): void {
      if (journeys.get("player")?.loaded && !hidden) journeys.settle("player");
    }

    return {
      clock: journeys.clock,
      message({ direction, opcode, guid }) {
        loggingIn = direction === "server" && opcode === PLAYER_CREATE ? guid : undefined;
      },
      marker({ kind }) {
        if (kind === "login" && loggingIn) begin("login", loggingIn);
        else if (kind === "logout" || kind === "disconnect") journeys.cancelAll();
      },
      portal({ edge, guid }) {
        const journey = journeys.get("player");
        if (edge === "entered") begin("teleport", guid ?? playerGuidOf(world));
        else if (journey) journey.loaded = true;
        settleIfArrived();
      },
      physics({ guid, state }) {
        if (guid !== (journeys.get("player")?.guid ?? playerGuidOf(world))) return;
        hidden = (state & PhysicsState.Hidden) !== 0;
        settleIfArrived();
      },
      player({ guid }) {
        if (guid) return;
        journeys.cancelAll();
        hidden = false;
      },
    };
  },
};
