// A door stops colliding either by a change of state from the server, or by a hook in its opening animation. The
// animation does not run for a door that is created open, or that opens too far from the player to be ticked.
import {
  Behaviour,
  distanceBetween,
  type Entity,
  type Guid,
  hasPhysicsFlag,
  MotionCommand,
  PhysicsState,
} from "@dreamscope/core";
import { DEFAULT_SETTINGS } from "@dreamscope/motion";
import type { Check } from "../check";
import { playerPlace } from "../player-place";
import { Waits } from "../waits";
import { metres } from "../wording";
import { onSessionEnd } from "./session-end";

/** A server may wait for the door to swing before it changes the state. */
const PATIENCE_SECONDS = 5;

const isDoor = ({ identity }: Entity): boolean => ((identity?.behaviour ?? 0) & Behaviour.Door) !== 0;

export const doorOpenAndSolid: Check = {
  id: "wire/door-open-and-solid",
  contract: `A door that is created open, or opens over ${DEFAULT_SETTINGS.farDistance} m from the player, is made ethereal by the server.`,
  needs: "doors that are open",
  watch(context) {
    const { world, judged, report } = context;
    /** The door of the create that is being told, whose motion comes before any other message. */
    let beingCreated: Guid | undefined;
    const solid = new Waits<Guid, string>(context, PATIENCE_SECONDS, ({ moment, subject }, guid) => {
      judged();
      const message = `Expected this door to be made ethereal, since it ${subject} and no animation runs to do so. It looks open and still blocks the way.`;
      if (world.entities.has(guid)) report({ ...moment, guid, message });
    });

    /** Undefined where the door's own animation makes it ethereal, or the recording cannot tell. */
    function whyNoAnimation(door: Entity): string | undefined {
      if (door.guid === beingCreated) return "was created open";
      const [here, there] = [playerPlace(world), door.accepted?.place];
      const distance = here && there ? distanceBetween(here, there) : 0;
      return distance > DEFAULT_SETTINGS.farDistance
        ? `opened ${metres(distance, 0)} from the player`
        : undefined;
    }

    return {
      ...onSessionEnd(() => solid.cancelAll()),
      clock: solid.clock,
      identity({ guid }) {
        beingCreated = guid;
      },
      message() {
        beingCreated = undefined;
      },
      frameEnd() {
        beingCreated = undefined;
      },
      motion({ guid, forwardCommand }, door) {
        if (!door || !isDoor(door)) return;
        if (forwardCommand === MotionCommand.Off) solid.cancel(guid);
        if (forwardCommand !== MotionCommand.On) return;
        const wasOpen = door.motion?.forwardCommand === MotionCommand.On;
        const why = hasPhysicsFlag(door, "Ethereal") === false && !wasOpen && whyNoAnimation(door);
        if (why) solid.begin(guid, why);
        else judged();
      },
      physics({ guid, state }, door) {
        const isOpen = door && isDoor(door) && door.motion?.forwardCommand === MotionCommand.On;
        if (state & PhysicsState.Ethereal) solid.settle(guid);
        else if (isOpen && guid !== beingCreated && hasPhysicsFlag(door, "Ethereal"))
          solid.begin(guid, "was made solid while open");
      },
    };
  },
};
