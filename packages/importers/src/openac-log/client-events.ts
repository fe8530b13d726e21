// Turns lines, in the order of their times, into events. Only what a line says is recorded. The log has no
// delta stream, so the deltas that add entities to the world and take them out are modelled.
import {
  type CellId,
  type Draft,
  enforceLimit,
  FRAMES_PER_SECOND,
  type Frame,
  type Guid,
  isNewerStamp,
  NO_CELL,
  NO_GUID,
  type Place,
  type Provenance,
  toFrame,
  type WorldEvent,
} from "@dreamscope/core";
import type { ImportContext } from "../importer";
import { NAMELESS_PLAYER } from "../movers";
import { type Accepted, verdictOf } from "./gate";
import type { Statement, TrailEntry, Update } from "./line";
import { readUpdate } from "./position-lines";
import type { Entry } from "./time-order";

type Says<Kind extends Statement["kind"]> = Extract<Statement, { kind: Kind }>;

interface Known {
  name?: string;
  incarnation?: number;
  cell: CellId;
  /** The last line that passed the gate, and the place that the client last held from the server. */
  accepted?: Accepted;
  server?: Place;
  motionStamp?: number;
  /** Which session's lines move it, by when that session's clock began, and when it last logged one. */
  watcher?: { readonly start: number; readonly time: number };
}

/** Two lines of one session agree this well on when it began. */
const SAME_SESSION_MILLISECONDS = 100;
/** An entity that its session has not logged for this long passes to another session that does. */
const WATCH_MILLISECONDS = 10_000;

const samePlace = (a: Place | undefined, b: Place): boolean =>
  a !== undefined && a.cell === b.cell && a.x === b.x && a.y === b.y && a.z === b.z;

export class ClientEvents {
  private readonly entities = new Map<Guid, Known>();
  private origin: number | undefined;
  private frame: Frame = toFrame(0);
  private seconds = 0;
  private time: number | undefined;
  private record = 0;
  private sequence = 0;
  private generation = 0;
  private player: Guid = NO_GUID;
  private login: Says<"lifecycle"> | undefined;
  private portal: { reveal?: number; isOpen: boolean } | undefined;

  constructor(private context: ImportContext) {}

  span(): { frames: number; durationSeconds: number | null } {
    const isEmpty = this.origin === undefined;
    return { frames: isEmpty ? 0 : this.frame + 1, durationSeconds: isEmpty ? null : this.seconds };
  }

  add(entry: Entry): void {
    const { line, context, record } = entry;
    this.origin ??= entry.time;
    // A line that comes later than lines are held back takes the present frame.
    const milliseconds = Math.round(entry.time - this.origin);
    const isLate = milliseconds / 1000 < this.seconds;
    if (!isLate) {
      this.seconds = milliseconds / 1000;
      this.frame = toFrame(Math.floor((milliseconds * FRAMES_PER_SECOND) / 1000));
    }
    this.time = entry.isTimed ? this.seconds : undefined;
    this.context = context;
    this.record = record;
    const { tag, guid, text, fields, says } = line;
    const { frame, time } = this;
    const { source } = context;
    const known = line.wording === "known";
    const provenance = "recorded";
    context.emit({ type: "log", frame, provenance, time, source, record, tag, known, guid, text, fields });
    this.act(says, entry);
  }

  private act(says: Statement, entry: Entry): void {
    const isMixed = entry.sessionsInWorld > 1;
    switch (says.kind) {
      case "update":
        if (!isMixed || this.isWatcher(says.guid, entry)) this.update(readUpdate(says));
        break;
      case "apart":
        if (!isMixed || this.isWatcher(says.guid, entry)) this.apart(says);
        break;
      case "object":
        if (!isMixed) this.emit(says.lifetime);
        this.lifetime(says, isMixed);
        break;
      case "emptied":
        if (!isMixed) this.emptyWorld();
        break;
      case "order":
        if (says.motion.target) this.meet(says.motion.target, says.targetName);
        if (!isMixed) this.emit({ type: "motion", guid: this.playerOf(entry), ...says.motion });
        break;
      case "motion":
        this.motion(says);
        break;
      case "lifecycle":
        this.lifecycle(says);
        break;
      case "portal":
        this.passPortal(says, entry.player);
        break;
      case "trail":
        this.trail(says, entry);
        break;
      case "net-tick":
      case "plain":
        break;
    }
  }

  private emit(draft: Draft, provenance: Provenance = "recorded"): void {
    const { frame, time, record, context } = this;
    context.emit(
      Object.assign({ frame, provenance, time, source: context.source, record }, draft) as WorldEvent,
    );
  }

  private emitBody(guid: Guid, place: Place, cause: Draft<"body">["cause"]): void {
    const { frame, time, record, context } = this;
    const { source } = context;
    context.emit({ type: "body", frame, provenance: "recorded", time, source, record, guid, place, cause });
  }

  private emitDelta(
    guid: Guid,
    known: Known,
    edge: Draft<"entity">["edge"],
    cause: Draft<"entity">["cause"],
  ): void {
    const { generation } = this;
    const { incarnation = 0, cell } = known;
    const sequence = ++this.sequence;
    this.emit(
      { type: "entity", generation, sequence, edge, guid, localId: 0, incarnation, cell, cause },
      "modelled",
    );
  }

  /** Names the entity if it is new, or if the line says more of it. The client logs no name as "". */
  private meet(guid: Guid, name?: string, incarnation?: number): Known {
    let known = this.entities.get(guid);
    if (known && (!name || name === known.name) && (incarnation ?? known.incarnation) === known.incarnation)
      return known;
    if (known?.incarnation !== undefined && (incarnation ?? known.incarnation) !== known.incarnation) {
      this.remove(guid, "replaced");
      known = undefined;
    }
    known ??= { cell: NO_CELL };
    // A part of a string would keep in memory the whole chunk of the file that it was cut from.
    if (name) known.name = [...name].join("");
    known.incarnation = incarnation ?? known.incarnation;
    enforceLimit("entities", this.entities.set(guid, known).size);
    const placeholder = guid === NAMELESS_PLAYER ? "made-up-guid" : undefined;
    const kind = guid === this.player ? "player" : undefined;
    this.emit({
      type: "identity",
      guid,
      name: known.name,
      kind,
      incarnation: known.incarnation,
      placeholder,
    });
    return known;
  }

  private remove(guid: Guid, cause: Draft<"entity">["cause"]): void {
    const known = this.entities.get(guid);
    if (known) this.emitDelta(guid, known, "Deleted", cause);
    this.entities.delete(guid);
  }

  private emptyWorld(): void {
    for (const guid of [...this.entities.keys()]) this.remove(guid, "reset");
  }

  /** Each session has a body of its own for an entity, and the recording has room for one. */
  private isWatcher(guid: Guid, { time, line }: Entry): boolean {
    const known = this.meet(guid);
    const start = time - (line.sessionTime ?? 0);
    const { watcher = { start, time } } = known;
    const isOther = Math.abs(watcher.start - start) > SAME_SESSION_MILLISECONDS;
    if (isOther && time - watcher.time < WATCH_MILLISECONDS) return false;
    if (isOther) known.accepted = undefined;
    known.watcher = { start, time };
    return true;
  }

  private update(update: Update): void {
    const { guid, stamps, grounded, handling, server: place, before, after } = update;
    const known = this.meet(guid, update.name, handling === "refused" ? undefined : stamps.instance);
    const { gate, refusal, teleportAdvanced, stored } = verdictOf(update, known.accepted);
    const { frame, time, record, context } = this;
    const { source } = context;
    const provenance = "recorded";
    if (handling === "body dropped") this.emit({ type: "presence", guid, noBody: "dropped" });
    else if (before) this.emitBody(guid, before, "tick");
    // biome-ignore format: written out for speed, as most lines come here
    context.emit({
      type: "position", frame, provenance, time, source, record,
      guid, place, cause: "update", grounded, gate, refusal, teleportAdvanced, stamps, stored,
    });
    if (gate === "Rejected") return;
    known.accepted = { stamps, server: place };
    known.server = place;
    if (typeof handling === "object") {
      const { arm, disposition, effect, firstPacket, bodyContact, willTick } = handling;
      const hasCell = before && before.cell !== NO_CELL;
      // biome-ignore format: as above
      context.emit({
        type: "route", frame, provenance, time, source, record,
        guid, arm, disposition, role: "remote", hasPlayer: true, hasCell, teleportAdvanced, grounded, bodyContact,
        firstPacket, willTick, playerDistance: update.playerDistance, bodyToTarget: update.gap, effect,
        from: before, to: after,
      });
    }
    if (after && !samePlace(before, after)) this.emitBody(guid, after, "packet");
  }

  private apart({ guid, name, server, body }: Says<"apart">): void {
    const known = this.meet(guid, name);
    if (!samePlace(known.server, server)) {
      this.emit({ type: "position", guid, place: server, cause: "held", gate: "Apply" });
      known.server = server;
      known.accepted = undefined;
    }
    this.emitBody(guid, body, "tick");
  }

  private lifetime({ lifetime, name }: Says<"object">, isMixed: boolean): void {
    const { guid, edge, incarnation, cell = NO_CELL } = lifetime;
    const old = this.entities.get(guid);
    if (edge === "deleted" || edge === "forgotten") {
      // One session may forget what another still holds.
      if (isMixed && edge === "forgotten") return;
      if (old || !isMixed) this.meet(guid, name, old?.incarnation ?? incarnation);
      this.remove(guid, edge === "forgotten" ? "forgotten" : "delete");
    } else if (edge === "stale-create" || edge === "delete-ignored") this.meet(guid, name);
    else if (edge !== "delete-held") {
      const isReplaced = edge === "described" || (old?.incarnation ?? incarnation) !== incarnation;
      if (isReplaced) this.remove(guid, "replaced");
      const isNew = isReplaced || edge !== "resent";
      this.emitDelta(guid, { incarnation, cell }, isNew ? "Registered" : "Updated", "create");
      const known = this.meet(guid, name, incarnation);
      known.cell = cell;
      // A create brings stamps of its own, which the line does not give.
      if (edge === "resent") known.accepted = undefined;
    }
  }

  /** The line is printed before the gate, which refuses a stamp that is not newer. */
  private motion({ motion, stamp }: Says<"motion">): void {
    const known = this.meet(motion.guid);
    if (known.motionStamp !== undefined && !isNewerStamp(stamp, known.motionStamp)) return;
    known.motionStamp = stamp;
    this.emit(motion);
  }

  private setPlayer(guid: Guid): void {
    if (guid === this.player) return;
    if (this.player === NAMELESS_PLAYER) this.remove(NAMELESS_PLAYER, "replaced");
    this.player = guid;
    this.emit({ type: "player", guid });
  }

  /** The line that names the player may have been rotated away. */
  private playerOf({ player = NAMELESS_PLAYER }: Entry): Guid {
    this.setPlayer(player);
    this.meet(player);
    return player;
  }

  private lifecycle(state: Says<"lifecycle">): void {
    const { login } = this;
    if (login && login.player === state.player && login.generation === state.generation) return;
    if (login) {
      this.emit({ type: "marker", kind: "logout", label: "The player left the world" });
      this.emptyWorld();
      this.setPlayer(NO_GUID);
      this.portal = undefined;
    }
    this.generation = state.generation;
    this.login = state.player ? state : undefined;
    if (!state.player) return;
    this.emit({ type: "marker", kind: "login", label: "The player logged in" });
    this.setPlayer(state.player);
  }

  /** A reveal is printed again at each change, and its end may be told twice. */
  private passPortal({ reveal, stage }: Says<"portal">, guid: Guid | undefined): void {
    const { portal } = this;
    const isSame = portal !== undefined && (reveal ?? portal.reveal) === (portal.reveal ?? reveal);
    if (stage === "begun") {
      if (isSame && portal.reveal !== undefined) return;
      this.emit({ type: "portal", guid, edge: "entered" });
    } else if (isSame && !portal.isOpen) return;
    else if (stage === "completed") this.emit({ type: "portal", guid, edge: "loaded" });
    else this.emit({ type: "marker", kind: "note", label: "The arrival from portal space was cancelled" });
    this.portal = { reveal: reveal ?? portal?.reveal, isOpen: stage === "begun" };
  }

  private trail(says: TrailEntry, entry: Entry): void {
    if ("note" in says) {
      this.emit({ type: "marker", kind: "note", label: says.note });
      return;
    }
    const guid = this.playerOf(entry);
    if ("got" in says) this.emit({ type: "position", guid, ...says.got });
    else {
      this.emit({ type: "command", guid, ...says.sent });
      this.emitBody(guid, says.sent.place, "command");
    }
  }
}
