import { distanceBetween, PhysicsState, physicsStateOf } from "@dreamscope/core";
import type { Check } from "../check";
import { unlessModelled } from "../routing/routed-packet";
import { metres } from "../wording";

/** About a body's radius: any farther, and one can walk through what is drawn. */
const PARTED = 0.5;

export const invisibleSolid: Check = {
  id: "symptom/invisible-solid",
  contract: "What collides is drawn, and its collision shadow stays with its body.",
  needs: "record of what is drawn and what collides",
  layer: "trails",
  watch: ({ world, judged, report }) => ({
    presence({ frame, guid, drawn, solid, shadow }) {
      const entity = world.entities.get(guid);
      const body = unlessModelled(entity?.body)?.place;
      const apart = shadow && body && distanceBetween(shadow, body);
      if (apart === undefined && (drawn === undefined || solid === undefined)) return;
      judged();
      // A server may ask for an unseen barrier.
      const state = (entity && physicsStateOf(entity)) ?? 0;
      const intended = (state & (PhysicsState.NoDraw | PhysicsState.Hidden)) === PhysicsState.NoDraw;
      if (drawn === false && solid && !intended) {
        report({
          frame,
          guid,
          message:
            "The entity should be both drawn and solid, or neither. It is not drawn, and still collides.",
        });
      } else if (apart !== undefined && apart > PARTED && solid !== false) {
        report({
          frame,
          guid,
          message: `The collision shadow should be at the body. It is ${metres(apart)} away.`,
        });
      }
    },
  }),
};
