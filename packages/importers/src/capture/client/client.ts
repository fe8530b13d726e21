// A capture holds only what crossed the wire. This plays the part of the client that received it: it gates
// each message, commits it to a runtime and moves the bodies between packets, a frame at a time.
import { formatId, type Guid, NO_GUID } from "@dreamscope/core";
import { resolveSettings } from "@dreamscope/motion";
import type { ImportContext } from "../../importer";
import type { Meaning, Message } from "../wire/message";
import type { TrafficListener } from "../wire/traffic";
import { createBodies } from "./bodies";
import { receiveCreate } from "./creates";
import { createInventory } from "./inventory";
import { createRoster } from "./roster";
import type { Scene } from "./scene";
import { createStage, frameAt } from "./stage";
import * as updates from "./updates";

/** An action that is further behind than this was not overtaken: the count has started again. */
const MOST_OVERTAKEN_ACTIONS = 32;

interface Client extends TrafficListener {
  runUntil(seconds: number): void;
}

export function createClient(context: ImportContext): Client {
  const { options, file, warn } = context;
  const stage = createStage(context);
  const settings = resolveSettings(options.model);
  const emptyScene = (): Scene => ({
    stage,
    roster: createRoster(stage, file),
    bodies: createBodies(stage, settings),
    inventory: createInventory(stage),
  });
  let scene = emptyScene();
  let newestCommand = 0;
  let sawSecondPlayer = false;

  function advance(time: number, record: number): void {
    const frame = frameAt(time);
    scene.bodies.tickUntil(frame);
    stage.now = { frame, time, record };
  }

  function setPlayer(guid: Guid): void {
    if (guid === (stage.player ?? NO_GUID)) return;
    stage.player = guid || undefined;
    stage.recorded({ type: "player", guid });
    const mover = scene.bodies.wake(guid);
    if (mover) mover.isLocal = true;
  }

  function leaveWorld(): void {
    stage.runtime.reset();
    scene = emptyScene();
    newestCommand = 0;
    setPlayer(NO_GUID);
  }

  function notePlayer(guid: Guid): void {
    if (!stage.player) setPlayer(guid);
    else if (guid && guid !== stage.player && !sawSecondPlayer) {
      sawSecondPlayer = true;
      warn(
        `Packet ${stage.now.record} is for a second player, ${formatId(guid)}. ` +
          "If the capture holds two clients, their messages are mixed: capture one at a time.",
      );
    }
  }

  function isOvertaken(order = 0): boolean {
    const behind = newestCommand - order;
    if (behind > 0 && behind <= MOST_OVERTAKEN_ACTIONS) return true;
    newestCommand = order;
    return false;
  }

  function act(meaning: Meaning, order: number | undefined): void {
    switch (meaning.kind) {
      case "create":
        receiveCreate(scene, meaning);
        break;
      case "position":
        updates.updatePosition(scene, meaning);
        if (meaning.movement) updates.updateMovement(scene, meaning.guid, meaning.movement);
        break;
      case "movement":
        updates.updateMovement(scene, meaning.guid, meaning.movement);
        break;
      case "vector":
        updates.updateVector(scene, meaning);
        break;
      case "state":
        updates.updateState(scene, meaning);
        break;
      case "appearance":
        updates.updateAppearance(scene, meaning);
        break;
      case "pickup":
        updates.pickUp(scene, meaning);
        break;
      case "parent":
        updates.attach(scene, meaning);
        break;
      case "delete":
        updates.deleteObject(scene, meaning);
        break;
      case "command":
        if (!isOvertaken(order)) updates.followPlayer(scene, meaning);
        break;
      case "player":
        if (stage.player && stage.player !== meaning.guid) leaveWorld();
        stage.recorded({ type: "marker", kind: "login", label: "The player logged in" });
        setPlayer(meaning.guid);
        break;
      case "teleport":
      case "loaded":
        stage.recorded({
          type: "portal",
          guid: stage.player,
          edge: meaning.kind === "loaded" ? "loaded" : "entered",
        });
        break;
      case "chat":
        stage.recorded({ type: "marker", kind: "chat", label: "The player typed in chat" });
        break;
      case "logOff":
        stage.recorded({ type: "marker", kind: "logout", label: "The player logged out" });
        leaveWorld();
        break;
      case "enter":
        leaveWorld();
        break;
      case "note":
        break;
      default:
        scene.inventory.receive(meaning, order);
    }
  }

  function message({ direction, opcode, order, player, understood }: Message): void {
    if (player) notePlayer(player);
    if (!understood) return;
    const { name, meaning, fields } = understood;
    const guid = ("guid" in meaning ? meaning.guid : stage.player) || undefined;
    stage.recorded({ type: "message", direction, opcode, name, guid, fields });
    act(meaning, order);
  }

  return {
    packet: ({ seconds, record }) => advance(seconds, record),
    message,
    lost({ direction, messageId, pieces, expected, arrival }) {
      const { now } = stage;
      const begunAt = frameAt(arrival.seconds);
      stage.now = { ...now, record: arrival.record };
      stage.recorded({ type: "lost", direction, messageId, received: pieces.size, expected, begunAt });
      stage.now = now;
    },
    login: leaveWorld,
    runUntil: (seconds) => advance(seconds, stage.now.record),
  };
}
