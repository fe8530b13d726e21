// An object literal is built several times faster than a merge of two objects, and gives every event of a type
// one shape, which speeds up all that reads it. So the frequent types are written out.
import type { Draft, Provenance, WorldEvent } from "@dreamscope/core";
import type { Moment } from "./output";

// biome-ignore format: a member to a line would hide that these are tables
export function withEnvelope(d: Draft, provenance: Provenance, moment: Moment): WorldEvent {
  const { frame, time, record } = moment;
  const { source } = moment.file;
  switch (d.type) {
    case "body":
      return {
        type: "body", frame, provenance, time, source, record,
        guid: d.guid, place: d.place, rotation: d.rotation, cause: d.cause,
        contact: d.contact, onWalkable: d.onWalkable, velocity: d.velocity,
      };
    case "step":
      return {
        type: "step", frame, provenance, time, source, record,
        guid: d.guid, wanted: d.wanted, braked: d.braked, driver: d.driver,
        contact: d.contact, brake: d.brake, leashOffset: d.leashOffset, stallTicks: d.stallTicks,
      };
    case "message":
      return {
        type: "message", frame, provenance, time, source, record,
        direction: d.direction, opcode: d.opcode, name: d.name, guid: d.guid,
        fields: d.fields, size: d.size, outerOpcode: d.outerOpcode, decoded: d.decoded,
      };
    case "position":
      return {
        type: "position", frame, provenance, time, source, record,
        guid: d.guid, place: d.place, rotation: d.rotation, cause: d.cause,
        grounded: d.grounded, velocity: d.velocity, gate: d.gate, refusal: d.refusal,
        teleportAdvanced: d.teleportAdvanced, stamps: d.stamps, stored: d.stored, staleCause: d.staleCause,
      };
    case "leash":
      return {
        type: "leash", frame, provenance, time, source, record,
        guid: d.guid, armed: d.armed, anchor: d.anchor, start: d.start,
        max: d.max, offset: d.offset,
      };
    case "queue":
      return {
        type: "queue", frame, provenance, time, source, record,
        guid: d.guid, depth: d.depth, waypoints: d.waypoints, failCount: d.failCount,
        change: d.change, pruned: d.pruned, dropped: d.dropped, clearedBy: d.clearedBy,
      };
    case "command":
      return {
        type: "command", frame, provenance, time, source, record,
        guid: d.guid, action: d.action, place: d.place, rotation: d.rotation,
        grounded: d.grounded, velocity: d.velocity, keys: d.keys,
      };
    case "motion":
      return {
        type: "motion", frame, provenance, time, source, record,
        guid: d.guid, kind: d.kind, forward: d.forward, forwardSpeed: d.forwardSpeed,
        sidestepSpeed: d.sidestepSpeed, turnSpeed: d.turnSpeed, stickTo: d.stickTo, target: d.target,
        destination: d.destination, options: d.options, speed: d.speed, runRate: d.runRate,
        stopDistance: d.stopDistance, runThreshold: d.runThreshold, heading: d.heading, forwardCommand: d.forwardCommand,
        autonomous: d.autonomous,
      };
    case "route":
      return {
        type: "route", frame, provenance, time, source, record,
        guid: d.guid, arm: d.arm, disposition: d.disposition, role: d.role,
        hasPlayer: d.hasPlayer, hasCell: d.hasCell, teleportAdvanced: d.teleportAdvanced, grounded: d.grounded,
        bodyContact: d.bodyContact, firstPacket: d.firstPacket, willTick: d.willTick, sticky: d.sticky,
        playerDistance: d.playerDistance, bodyToTarget: d.bodyToTarget, farDistance: d.farDistance, snapDistance: d.snapDistance,
        steps: d.steps, effect: d.effect, placement: d.placement, placementFlags: d.placementFlags,
        superseded: d.superseded, from: d.from, to: d.to, hookRan: d.hookRan,
        armModelled: d.armModelled, modelChoice: d.modelChoice,
      };
    default:
      return Object.assign({ type: d.type, frame, provenance, time, source, record }, d);
  }
}
