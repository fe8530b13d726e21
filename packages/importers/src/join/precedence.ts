// What a joined recording takes from each input. The capture has everything on the wire, and the log has what
// the client made of it, which wins over the model.
import {
  type EventOf,
  type Guid,
  isIndoors,
  NO_CELL,
  type Place,
  placeIn,
  type WorldEvent,
  wrapOutdoors,
} from "@dreamscope/core";
import { NAMELESS_PLAYER } from "../movers";
import type { Anchor } from "./alignment";
import type { Packet } from "./lookahead";
import type { Position } from "./packets";

type Route = EventOf<"route">;

/** A body that is already at the packet's place is left to glide, as any other. */
const effectOf = ({ effect }: Route): Route["effect"] => (effect === "arrived" ? "enqueued" : effect);

const agree = (logged: Route, modelled: Route | undefined): boolean =>
  logged.arm === modelled?.arm &&
  (!logged.arm || !logged.effect || !modelled?.effect || effectOf(logged) === effectOf(modelled));

export class Precedence {
  readonly tally = { packets: 0, onlyInLog: 0, compared: 0, agreed: 0 };
  /** Entities whose newest body is the log's, so that the model's would be made up. */
  private readonly loggedBodies = new Set<Guid>();
  private readonly capturedIdentities = new Map<Guid, EventOf<"identity">>();
  private readonly loggedNames = new Map<Guid, string>();
  private player: Guid | undefined;
  /** For a log that names no cell: one place as it gives it and as it really is, for each entity and for any. */
  private readonly references = new Map<Guid, Pick<Anchor, "logged" | "captured">>();

  constructor(private reference: Pick<Anchor, "logged" | "captured">) {}

  /** The capture's event, which has the whole packet, with the client's verdict where the log gives one. */
  sharedPosition(logged: Packet, captured: Packet): Position {
    const [ours, theirs] = [logged.position, captured.position];
    this.tally.packets++;
    this.reference = { logged: ours.place, captured: theirs.place };
    if (ours.place.cell === NO_CELL) this.references.set(ours.guid, this.reference);
    const gateDiffers = ours.stamps !== undefined && ours.gate !== theirs.gate;
    if (logged.route || gateDiffers) this.tally.compared++;
    if (logged.route && !gateDiffers && agree(logged.route, captured.route)) this.tally.agreed++;
    if (!gateDiffers) return theirs;
    const { gate, refusal, teleportAdvanced, stored } = ours;
    return { ...theirs, gate, refusal, teleportAdvanced, stored, staleCause: undefined };
  }

  /** A packet that the client refused has no route of its own, and needs one to carry the model's choice. */
  refusalOf({ position }: Packet, { route }: Packet): Route | undefined {
    if (position.gate !== "Rejected" || !route?.arm) return undefined;
    const { frame, time, provenance, source, record, guid } = position;
    const envelope = { frame, time, provenance, source, record };
    const modelChoice = { arm: route.arm, effect: route.effect };
    return {
      type: "route",
      ...envelope,
      guid,
      disposition: "RejectedAuthority",
      effect: "none",
      modelChoice,
    };
  }

  /** Undefined for an event that gives way. */
  fromCapture(event: WorldEvent, packet: Packet | undefined): WorldEvent | undefined {
    const logged = packet?.twin;
    switch (event.type) {
      case "position":
        // Its client logged nothing of it, so it is out of the log's range.
        if (event.gate !== "Rejected") this.loggedBodies.delete(event.guid);
        return event;
      case "command":
        this.loggedBodies.delete(event.guid);
        return event;
      case "route":
        return logged && (logged.route || (logged.position.stamps && event.role !== "local"))
          ? undefined
          : event;
      case "body":
      case "step":
        return this.loggedBodies.has(event.guid) ? undefined : event;
      case "presence":
        return event.noBody && this.loggedBodies.has(event.guid) ? undefined : event;
      case "player":
        this.player = event.guid || undefined;
        return event;
      case "identity": {
        const name = event.name ?? this.loggedNames.get(event.guid);
        const identity = name === event.name ? event : { ...event, name };
        this.capturedIdentities.set(event.guid, identity);
        return identity;
      }
      case "entity":
        if (event.edge === "Deleted") this.forget(event.guid);
        return event;
      default:
        return event;
    }
  }

  /** `isCaptured` says whether the capture was running. Undefined for an event that the capture gives too. */
  fromLog(logged: WorldEvent, packet: Packet | undefined, isCaptured: boolean): WorldEvent | undefined {
    const { player } = this;
    const isNameless = "guid" in logged && logged.guid === NAMELESS_PLAYER && player !== undefined;
    if (isNameless && (logged.type === "identity" || logged.type === "entity")) return undefined;
    const event = isNameless ? { ...logged, guid: player } : logged;
    switch (event.type) {
      case "body":
        this.loggedBodies.add(event.guid);
        return event.place.cell === NO_CELL
          ? { ...event, place: this.located(event.guid, event.place) }
          : event;
      case "position":
        if (isCaptured && (event.cause === "held" || isNameless)) return undefined;
        if (isCaptured) this.tally.onlyInLog++;
        return { ...event, place: this.located(event.guid, event.place) };
      case "route":
        return this.loggedRoute(event, packet?.twin);
      case "identity":
        return this.loggedIdentity(event);
      case "entity":
        if (isCaptured && event.cause !== "forgotten") return undefined;
        if (event.edge === "Deleted") this.forget(event.guid);
        return event;
      case "marker":
        return isCaptured && event.kind !== "note" ? undefined : event;
      case "player":
        return isCaptured && player !== undefined ? undefined : event;
      case "motion":
      case "vector":
      case "command":
      case "portal":
        return isCaptured ? undefined : event;
      default:
        return event;
    }
  }

  private loggedRoute(route: Route, captured: Packet | null | undefined): Route {
    const { guid, from, to } = route;
    const located = { ...route, from: from && this.located(guid, from), to: to && this.located(guid, to) };
    if (!captured) return located;
    const modelled = captured.route;
    return {
      ...located,
      // The capture has seen every packet, and the log only the near ones.
      teleportAdvanced: route.teleportAdvanced ?? captured.position.teleportAdvanced,
      modelChoice: agree(route, modelled) ? undefined : { arm: modelled?.arm, effect: modelled?.effect },
    };
  }

  /** The capture's says more, unless it began after the create. */
  private loggedIdentity(identity: EventOf<"identity">): WorldEvent | undefined {
    const { guid, name } = identity;
    const captured = this.capturedIdentities.get(guid);
    if (name !== undefined) this.loggedNames.set(guid, name);
    if (!captured) return identity;
    if (captured.name !== undefined || name === undefined) return undefined;
    const { frame, time, source, record } = identity;
    const named = { ...captured, frame, time, source, record, name };
    this.capturedIdentities.set(guid, named);
    return named;
  }

  private forget(guid: Guid): void {
    for (const held of [this.loggedBodies, this.capturedIdentities, this.loggedNames, this.references])
      held.delete(guid);
  }

  /** Gives a place that names no cell the landblock of the packets around it. */
  private located(guid: Guid, place: Place): Place {
    if (place.cell !== NO_CELL) return place;
    const { logged, captured } = this.references.get(guid) ?? this.reference;
    const corner = (axis: "x" | "y"): number => Math.round(logged[axis] - captured[axis]);
    const local = placeIn(captured.cell, { x: place.x - corner("x"), y: place.y - corner("y"), z: place.z });
    return isIndoors(captured.cell) ? local : (wrapOutdoors(local) ?? local);
  }
}
