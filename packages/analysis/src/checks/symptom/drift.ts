import { distanceBetween, type EventOf, type Guid } from "@dreamscope/core";
import type { Check } from "../check";
import { metres } from "../routing/wording";
import { secondsOf } from "../wire/seconds";
import { followingBody } from "./following-body";

/** Past the 4 m at which a healthy client snaps. */
const FAR = 5;
const LEAST_PACKETS = 3;
const LEAST_SECONDS = 1;

interface Stretch {
  readonly first: EventOf<"position">;
  packets: number;
  nearest: number;
  reported: boolean;
}

export const drift: Check = {
  id: "symptom/drift",
  contract: "A body does not stay far from its server position while packets keep coming.",
  needs: "grounded packets together with the client's own body",
  layer: "trails",
  watch({ world, judged, report }) {
    const stretches = new Map<Guid, Stretch>();
    return {
      position(packet) {
        if (packet.gate === "Rejected" || packet.grounded === false) return;
        const { guid } = packet;
        const body = followingBody(packet, world)?.place;
        const previous = body && world.entities.get(guid)?.accepted?.place;
        if (previous) judged();
        // Between slow packets a healthy body is near the last one, or has run on to near this one.
        const apart = previous
          ? Math.min(distanceBetween(body, previous), distanceBetween(body, packet.place))
          : 0;
        if (!(apart > FAR)) {
          if (stretches.size > 0) stretches.delete(guid);
          return;
        }
        const stretch = stretches.get(guid) ?? { first: packet, packets: 0, nearest: apart, reported: false };
        stretches.set(guid, stretch);
        stretch.packets++;
        stretch.nearest = Math.min(stretch.nearest, apart);
        const seconds = secondsOf(packet) - secondsOf(stretch.first);
        if (stretch.reported || stretch.packets < LEAST_PACKETS || seconds < LEAST_SECONDS) return;
        stretch.reported = true;
        const message = `The body should keep within ${FAR} m of its server position. It stayed at least ${metres(stretch.nearest)} away through ${stretch.packets} packets and ${seconds.toFixed(1)} s, and was then ${metres(apart)} away.`;
        report({ frame: stretch.first.frame, guid, message });
      },
    };
  },
};
