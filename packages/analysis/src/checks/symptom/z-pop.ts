import { type Entity, type EventOf, offsetBetween } from "@dreamscope/core";
import type { Check } from "../check";
import { isFarSnap, isPlacement, isTeleport } from "../routing/routed-packet";
import { metres } from "../wording";

/** A body steps up 0.6 m at once, and walks slopes of up to about 50 degrees. */
const HIGHEST_STEP = 0.75;
const STEEPEST_SLOPE = 1.2;

/** The server itself may put a body on another level: by a teleport or a landing, or up stairs between two far snaps. */
function serverExplains(body: EventOf<"body">, { route, accepted }: Entity): boolean {
  if (body.cause === "tick") return false;
  if (body.cause !== "packet") return true;
  if (accepted?.frame === body.frame && accepted.teleportAdvanced) return true;
  if (route?.frame !== body.frame) return false;
  if (isTeleport(route) || route.arm === "AirborneSnap" || route.role === "local") return true;
  return isFarSnap(route) && Math.abs((accepted?.place.z ?? Number.NaN) - body.place.z) <= HIGHEST_STEP;
}

/** A log that samples the body first shows a placement in the sample after it. */
const wasPlacedUnseen = (last: EventOf<"body">, { route }: Entity): boolean =>
  route !== undefined &&
  route.frame >= last.frame &&
  !route.to &&
  last.cause !== "packet" &&
  (isPlacement(route) || route.arm === "AirborneSnap");

export const zPop: Check = {
  id: "symptom/z-pop",
  contract: "A body's height does not jump with no jump, slope or teleport to explain it.",
  needs: "successive places of the client's own body on the ground",
  layer: "trails",
  watch: ({ judged, report }) => ({
    body(body, entity) {
      const last = entity?.body;
      if (!entity || !last || last.provenance === "modelled") return;
      if (body.contact === false || last.contact === false) return;
      // Where contact is not recorded, a jump may hide between two samples.
      if (!last.contact && body.frame > last.frame + 1) return;
      judged();
      const rise = body.place.z - last.place.z;
      if (!(Math.abs(rise) > HIGHEST_STEP) || serverExplains(body, entity)) return;
      if (body.cause === "tick" && wasPlacedUnseen(last, entity)) return;
      const { x, y } = offsetBetween(last.place, body.place);
      const across = Math.hypot(x, y);
      const most = HIGHEST_STEP + STEEPEST_SLOPE * across;
      if (!(Math.abs(rise) > most)) return;
      const message = `Over ${metres(across)} of ground a body's height can change by ${metres(most)}. This one ${rise > 0 ? "rose" : "dropped"} ${metres(Math.abs(rise))}, with no jump or teleport.`;
      report({ frame: body.frame, guid: body.guid, message });
    },
  }),
};
