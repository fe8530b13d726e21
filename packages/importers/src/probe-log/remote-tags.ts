import { DISPOSITIONS, type Draft, formatId, type Guid, PLACEMENT_OUTCOMES } from "@dreamscope/core";
import { chooseArm } from "@dreamscope/motion";
import { NAMELESS_PLAYER } from "../movers";
import { type Entry, need } from "../tagged-log/entry";
import type { Meaning, Meant } from "./meaning";

const NO_LANDBLOCK =
  "[remote-slide-*] lines name no cell, so their positions are taken to share one landblock.";
const DERIVED_ARM =
  "[remote-slide-up] gives a packet's disposition but not its arm, which is modelled from the decision table.";

function bodyAt(entry: Entry, guid: Guid, placeKey: string, velocityKey: string): Draft<"body"> {
  return {
    type: "body",
    guid,
    place: entry.place(placeKey),
    cause: "tick",
    contact: entry.flag("contact"),
    onWalkable: entry.flag("onWalkable"),
    velocity: entry.vector(velocityKey),
  };
}

function queueOf(entry: Entry, guid: Guid, change?: Draft<"queue">["change"]): Draft<"queue"> {
  return {
    type: "queue",
    guid,
    depth: need("queueDepth", entry.count("queueDepth")),
    failCount: entry.count("failCount"),
    change,
  };
}

/** A teleport's route is left to `[remote-teleport]`, which records it. */
function routeOf(entry: Entry, guid: Guid): Meant["events"] {
  const disposition = entry.oneOf("disp", DISPOSITIONS);
  const [grounded, bodyContact] = [entry.flag("wireGrounded"), entry.flag("contact")];
  if (!disposition || disposition === "SetPosition" || grounded === undefined || bodyContact === undefined)
    return [];
  const playerDistance = entry.float("playerDist");
  return [
    {
      type: "route",
      guid,
      arm: chooseArm({ role: "remote", disposition, grounded, bodyContact }),
      armModelled: true,
      disposition,
      role: "remote",
      hasPlayer: entry.has("playerDist") ? playerDistance !== undefined : undefined,
      grounded,
      bodyContact,
      firstPacket: entry.flag("firstUpAtEntry"),
      willTick: entry.flag("willBeDrTicked"),
      playerDistance,
      bodyToTarget: entry.float("bodyToTarget"),
      snapDistance: entry.float("snapThreshold"),
      from: entry.place("bodyPos"),
    },
  ];
}

/** Printed as a packet arrives, so its body and queue are those before the packet. */
const packet: Meaning = (entry, { assumptions }) => {
  const guid = entry.guid("guid");
  const position: Draft<"position"> = {
    type: "position",
    guid,
    place: entry.place("wirePos"),
    cause: "update",
    gate: "Apply",
    grounded: entry.flag("wireGrounded"),
    velocity: entry.vector("wireVel"),
  };
  const events = [
    bodyAt(entry, guid, "bodyPos", "bodyVel"),
    queueOf(entry, guid),
    position,
    ...routeOf(entry, guid),
  ];
  assumptions.add(NO_LANDBLOCK).add(DERIVED_ARM);
  return { guid, events };
};

const vector: Meaning = (entry) => {
  const guid = entry.guid("guid");
  const velocity = need("wireVel", entry.vector("wireVel"));
  return { guid, events: [{ type: "vector", guid, velocity, spin: entry.vector("wireOmega") }] };
};

const snap: Meaning = (entry) => {
  const guid = entry.guid("guid");
  const stalled = entry.text("producer") === "interp-stall";
  const body: Draft<"body"> = {
    type: "body",
    guid,
    place: entry.place(stalled ? "tail" : "target"),
    cause: stalled ? "recovery" : "packet",
  };
  return { guid, events: [queueOf(entry, guid, stalled ? "stalled" : undefined), body] };
};

const enqueue: Meaning = (entry) => {
  const guid = entry.guid("guid");
  return { guid, events: [queueOf(entry, guid, "enqueued")] };
};

const tick: Meaning = (entry, { assumptions }) => {
  const guid = entry.guid("guid");
  assumptions.add(NO_LANDBLOCK);
  return { guid, events: [bodyAt(entry, guid, entry.vector("out") ? "out" : "post", "vel")] };
};

const remoteTeleport: Meaning = (entry) => {
  const guid = entry.guid("guid");
  const cause = entry.oneOf("cause", ["teleport-ts", "cellless"]);
  const route: Draft<"route"> = {
    type: "route",
    guid,
    arm: "TeleportPlacement",
    disposition: "SetPosition",
    role: "remote",
    teleportAdvanced: cause && cause === "teleport-ts",
    hasCell: cause === "cellless" ? false : undefined,
    hookRan: entry.flag("hookRan"),
    placement: need("placement", entry.oneOf("placement", PLACEMENT_OUTCOMES)),
  };
  return { guid, events: [route] };
};

const localTeleport: Meaning = (entry) => {
  const guid = NAMELESS_PLAYER;
  const armed = need("leash", entry.oneOf("leash", ["armed", "unarmed"])) === "armed";
  const label = `Local teleport to ${entry.text("dest") ?? "an unknown cell"}: ${entry.text("status") ?? "status unknown"}`;
  const hookTail = entry.oneOf("hookTail", ["ran", "skipped"]);
  // Only a placement that was committed owes the hook.
  const wasPlaced = entry.oneOf("status", PLACEMENT_OUTCOMES) === "Committed";
  const route: Draft<"route"> = {
    type: "route",
    guid,
    role: "local",
    teleportAdvanced: true,
    placement: "Committed",
    hookRan: hookTail && hookTail === "ran",
  };
  return {
    guid,
    isPlayer: true,
    events: [
      { type: "marker", kind: "note", label },
      ...(wasPlaced ? [route] : []),
      { type: "leash", guid, armed },
    ],
  };
};

const teleportStage: Meaning = (entry) => {
  const id = entry.id("id");
  const label = `Teleport ${need("the stage", entry.line.words[0])}${id ? ` ${formatId(id)}` : ""}`;
  return { events: [{ type: "marker", kind: "note", label }] };
};

export const REMOTE_TAGS: Record<string, Meaning> = {
  "remote-slide-up": packet,
  "remote-slide-vec": vector,
  "remote-slide-snap": snap,
  "remote-slide-enq": enqueue,
  "remote-slide-tick": tick,
  "remote-teleport": remoteTeleport,
  "local-tp": localTeleport,
  "tp-probe": teleportStage,
};
