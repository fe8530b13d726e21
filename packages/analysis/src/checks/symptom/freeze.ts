import { distanceBetween, type EventOf, type Guid, type Place } from "@dreamscope/core";
import { CLIENT_RULES } from "@dreamscope/motion";
import type { Check, EventPosition } from "../check";
import { metres } from "../wording";
import { followingBody } from "./following-body";

/** A packet has moved if it left the one before, and asks for movement if the body is past "close enough". */
const LEAST_MOVE = 0.05;
const LEAST_ASKED = 0.25;
/** Packets that arrive in a burst give the client no fair chance to move. */
const LEAST_FRAMES = 3;
const STILL = 0.001;

interface Request {
  readonly guid: Guid;
  readonly moment: EventPosition;
  readonly body: Place;
  readonly asked: number;
}

export const freeze: Check = {
  id: "symptom/freeze",
  contract: "An accepted, grounded packet that moved brings some movement before the next one.",
  needs: "moving packets together with the client's own body",
  layer: "trails",
  watch({ world, client, judged, report, here }) {
    const requests = new Map<Guid, Request>();

    /** Sticky overrides the queue. So does want of a tick, for a client that does not snap for that. */
    const waitsByDesign = (route: EventOf<"route"> | undefined): boolean =>
      Boolean(route?.sticky) ||
      (route?.arm === "SteadyStateInterpolate" &&
        route.willTick === false &&
        !CLIENT_RULES[client].snapsUntickedBody);

    function reportBreach({ guid, moment, asked }: Request, frames: number): void {
      judged();
      const message = `A grounded packet put the entity ${metres(asked)} from its body. The body had not moved when the next came, ${frames} frames later.`;
      report({ ...moment, guid, message });
    }

    return {
      body({ guid, place }) {
        const request = requests.get(guid);
        if (!request || !(distanceBetween(request.body, place) > STILL)) return;
        requests.delete(guid);
        judged();
      },
      position(packet) {
        if (packet.gate === "Rejected") return;
        const { guid, frame, place } = packet;
        const body = followingBody(packet, world)?.place;
        const entity = body && world.entities.get(guid);
        const request = requests.get(guid);
        if (request) requests.delete(guid);
        if (!body || !entity?.accepted) return;
        const frames = frame - entity.accepted.frame;
        if (request && frames >= LEAST_FRAMES && !waitsByDesign(entity.route)) reportBreach(request, frames);
        const asked = distanceBetween(body, place);
        const moved = asked > LEAST_ASKED && distanceBetween(entity.accepted.place, place) > LEAST_MOVE;
        if (packet.grounded && moved) requests.set(guid, { guid, moment: here(), body, asked });
      },
    };
  },
};
