// A capture holds only what crossed the wire. This plays the part of the client that received it: it gates
// each message, commits it to a runtime and moves the bodies between packets, a frame at a time.
import { formatId, type Guid, NO_GUID } from "@dreamscope/core";
import { resolveSettings } from "@dreamscope/motion";
import type { ImportContext } from "../../importer";
import { frameAt } from "../wire/arrival";
import type { Meaning, Message } from "../wire/message";
import type { Listener, Passage } from "../wire/receiver";
import { createClientWorld } from "./client-world";
import { receiveCreate } from "./creates";
import type { InventoryMeaning } from "./inventory";
import { createOutput, type Moment } from "./output";
import { noteReferences } from "./references";
import * as updates from "./updates";

/** An action that is further behind than this was not overtaken: the count has started again. */
const MOST_OVERTAKEN_ACTIONS = 32;

export function createClient(context: ImportContext): Listener {
  const { options, warn } = context;
  const out = createOutput(context);
  const settings = resolveSettings(options.model, options.client);
  let requests = 0;
  const emptyWorld = () => createClientWorld(out, settings, () => ++requests);
  let world = emptyWorld();
  let newestCommand = 0;
  let sawSecondPlayer = false;

  /** The start of a later session may lie before the end of the one that it follows. */
  function moveTo({ time: wanted, file, record }: Omit<Moment, "frame">): void {
    const time = Math.max(wanted, out.now.time);
    const frame = time === out.now.time ? out.now.frame : frameAt(time);
    world.bodies.tickUntil(frame);
    out.now = { frame, time, file, record };
  }

  function setPlayer(guid: Guid): void {
    if (guid === (out.player ?? NO_GUID)) return;
    out.player = guid || undefined;
    out.recorded({ type: "player", guid });
    const mover = world.bodies.wake(guid);
    if (!mover) return;
    mover.isLocal = true;
    world.forgetting.playerMoved(mover.place);
  }

  /** From here on the capture sees every create. */
  function leaveWorld(): void {
    out.runtime.reset();
    world = emptyWorld();
    world.objects.seen = "everything";
    newestCommand = 0;
    setPlayer(NO_GUID);
  }

  function notePlayer(guid: Guid): void {
    if (!out.player) setPlayer(guid);
    else if (guid !== out.player && !sawSecondPlayer) {
      sawSecondPlayer = true;
      warn(
        `Packet ${out.now.record} is for a second player, ${formatId(guid)}, at the same address and port. ` +
          "If the logs of two clients were merged, their messages are mixed: open one at a time.",
      );
    }
  }

  function logIn(guid: Guid): void {
    if (out.player && out.player !== guid) leaveWorld();
    world.objects.seen = "everything";
    out.recorded({ type: "marker", kind: "login", label: "The player logged in" });
    setPlayer(guid);
  }

  function isOvertaken(order = 0): boolean {
    const behind = newestCommand - order;
    if (behind > 0 && behind <= MOST_OVERTAKEN_ACTIONS) return true;
    newestCommand = order;
    return false;
  }

  function changeInventory(meaning: InventoryMeaning, order: number | undefined): void {
    const { inventory, forgetting, requests } = world;
    const { kind, guid } = meaning;
    inventory.receive(meaning, order);
    if (kind === "put") forgetting.held(guid, meaning.container);
    else if (kind === "holder") forgetting.held(guid, meaning.holder);
    else if (kind === "contents") {
      forgetting.opened(guid);
      for (const item of meaning.items) forgetting.held(item, guid);
    }
    if (kind === "failed") requests.itemAnswered(guid, meaning.error);
    else if (kind === "put" || kind === "stack" || kind === "remove") requests.itemAnswered(guid);
  }

  function act(meaning: Meaning, order: number | undefined, passage: Passage): void {
    switch (meaning.kind) {
      case "create":
        receiveCreate(world, meaning);
        break;
      case "position":
        updates.updatePosition(world, meaning, passage);
        if (meaning.movement) updates.updateMovement(world, meaning.guid, meaning.movement);
        break;
      case "movement":
        updates.updateMovement(world, meaning.guid, meaning.movement);
        break;
      case "vector":
        updates.updateVector(world, meaning);
        break;
      case "state":
        updates.updateState(world, meaning);
        break;
      case "appearance":
        updates.updateAppearance(world, meaning);
        break;
      case "pickup":
        updates.pickUp(world, meaning);
        break;
      case "parent":
        updates.attach(world, meaning);
        break;
      case "delete":
        updates.deleteObject(world, meaning);
        world.requests.itemAnswered(meaning.guid);
        break;
      case "command":
        if (!isOvertaken(order)) updates.followPlayer(world, meaning);
        break;
      case "request":
        world.requests.ask(meaning);
        if (meaning.request.action === "cast" && meaning.guid) world.combat.aimedAt(meaning.guid);
        break;
      case "useDone":
        world.requests.useDone(meaning.error);
        break;
      case "attack":
      case "attacker":
      case "blow":
      case "kill":
      case "death":
      case "health":
        world.combat.receive(meaning);
        break;
      case "closed":
        world.forgetting.closed(meaning.guid);
        break;
      case "player":
        logIn(meaning.guid);
        break;
      case "teleport":
      case "loaded":
        out.recorded({
          type: "portal",
          guid: out.player,
          edge: meaning.kind === "loaded" ? "loaded" : "entered",
        });
        break;
      case "chat":
        out.recorded({ type: "marker", kind: "chat", label: "The player typed in chat" });
        break;
      case "logOff":
        out.recorded({ type: "marker", kind: "logout", label: "The player logged out" });
        leaveWorld();
        break;
      case "enter":
        leaveWorld();
        break;
      case "booted":
      case "note":
        break;
      default:
        changeInventory(meaning, order);
    }
  }

  function message(received: Message, passage: Passage): void {
    const { direction, opcode, outerOpcode, name, size, order, player, understood } = received;
    if (player) notePlayer(player);
    const meaning = understood?.meaning;
    const guid = meaning && (("guid" in meaning ? meaning.guid : undefined) ?? out.player);
    const fields = understood?.fields ?? [];
    const decoded = understood !== undefined;
    out.recorded({
      type: "message",
      direction,
      opcode,
      name,
      guid: guid || undefined,
      fields,
      size,
      outerOpcode,
      decoded,
    });
    if (!meaning) return;
    noteReferences(world, received, meaning);
    act(meaning, order, passage);
  }

  return {
    advance({ seconds, file, record }) {
      while (world.forgetting.nextDue() <= seconds) world.forgetting.forgetNext(moveTo);
      moveTo({ time: seconds, file, record });
    },
    recorded(draft, about) {
      const { now } = out;
      if (about) out.now = { ...now, file: about.file, record: about.record };
      out.recorded(draft);
      out.now = now;
    },
    message,
    login: leaveWorld,
  };
}
