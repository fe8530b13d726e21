// Tells a capture's clients apart by their endpoints, and passes on the packets of the one that is followed.
// Whose a session is shows only once its character enters the world, so until then its packets are held back.
import { formatId, type Guid, InputError, toGuid, viewOf } from "@dreamscope/core";
import type { ImportContext } from "../../importer";
import type { CapturedPacket } from "./arrival";
import { decodeMessage, GAME_EVENT } from "./decode";
import type { Fragment } from "./packet";
import { Reassembler } from "./reassembly";
import { RecentDatagrams } from "./recent-datagrams";
import type { Tallies } from "./tallies";

const Opcode = { ObjectCreate: 0xf745, PlayerCreate: 0xf746, EnterWorldRequest: 0xf7c8, EnterWorld: 0xf657 };
/** Over half an hour at the list of characters. After so many, a client is followed if no other is. */
const MOST_HELD_PACKETS = 5000;
/** Where a player was chosen, the packets cannot be passed on unnamed, so they wait much longer. */
const MOST_HELD_FOR_A_CHOICE = 100_000;
/** Launchers ask a server whether it is up from a new port each time. Past this, the oldest are dropped. */
const MOST_SESSIONS = 2000;
/** A proxy, or a second capturing machine, shows the same datagram within this. */
const COPY_SECONDS = 2;

export interface Player {
  readonly guid: Guid;
  name: string | null;
}

interface Session {
  /** Undefined until a character enters the world, and again when the next is about to. */
  player: Player | undefined;
  /** The datagram that named the player. */
  namedBy: { readonly hash: number; readonly seconds: number } | undefined;
  /** It is the followed session again, on the other side of a proxy or a translation of addresses. */
  isCopy: boolean;
  held: CapturedPacket[];
  /** Packets that waited too long for a player to be named. */
  dropped: number;
  readonly recent: RecentDatagrams;
  /** For the player's own create, which holds its name. */
  creates: Reassembler | undefined;
}

interface Sessions {
  add(captured: CapturedPacket): void;
  /** Returns every player, in the order in which they entered. */
  finish(): Player[];
}

const wordOf = ({ index, data }: Fragment, at: number): number | undefined =>
  index === 0 && data.length >= at + 4 ? viewOf(data).getUint32(at, true) : undefined;

/** The low half is enough to pass over most messages, and needs no view. */
const mayBe = ({ data }: Fragment, opcode: number): boolean =>
  data[0] === (opcode & 0xff) && data[1] === opcode >> 8;

const is = (fragment: Fragment, opcode: number): boolean =>
  mayBe(fragment, opcode) && wordOf(fragment, 0) === opcode;

function playerNamedIn({ direction, packet }: CapturedPacket): Guid | undefined {
  if (direction !== "server") return undefined;
  const naming = packet.fragments.find((each) => is(each, GAME_EVENT) || is(each, Opcode.PlayerCreate));
  return (naming && toGuid(wordOf(naming, 4) ?? 0)) || undefined;
}

const startsOver = ({ direction, packet }: CapturedPacket): boolean =>
  direction === "client" &&
  (packet.loginRequest ||
    (!packet.retransmitted &&
      packet.fragments.some((each) => is(each, Opcode.EnterWorldRequest) || is(each, Opcode.EnterWorld))));

/** With its own bytes, so that it does not hold on to its whole stretch of the file. */
function detached(captured: CapturedPacket): CapturedPacket {
  const fragments = captured.packet.fragments.map((each) => ({ ...each, data: each.data.slice() }));
  return { ...captured, packet: { ...captured.packet, fragments } };
}

function learnName(session: Session, player: Player, captured: CapturedPacket): void {
  if (player.name !== null || captured.direction !== "server") return;
  for (const fragment of captured.packet.fragments) {
    const isOwnCreate = is(fragment, Opcode.ObjectCreate) && wordOf(fragment, 4) === player.guid;
    if (!isOwnCreate && fragment.count === 1) continue;
    session.creates ??= new Reassembler();
    const bytes = session.creates.add(fragment, captured);
    if (typeof bytes === "string" || bytes.length < 4) continue;
    const meaning = decodeMessage(bytes, "server").understood?.meaning;
    if (meaning?.kind === "create" && meaning.guid === player.guid) player.name = meaning.weenie.name;
  }
  if (player.name !== null) session.creates = undefined;
}

const describe = (players: readonly Player[]): string =>
  players.map(({ guid, name }) => (name ? `${formatId(guid)} (${name})` : formatId(guid))).join(", ");

export function followSession(
  { options, file, warn }: ImportContext,
  tallies: () => Tallies,
  pass: (captured: CapturedPacket) => void,
): Sessions {
  const chosen = options.player;
  const sessions = new Map<number, Session>();
  const players = new Map<Guid, Player>();
  const shown = new Set<Player>();
  let followed: Session | undefined;
  let wanted = chosen;

  function sessionAt(endpoint: number): Session {
    const known = sessions.get(endpoint);
    if (known) return known;
    if (sessions.size >= MOST_SESSIONS) dropOldest();
    const recent = new RecentDatagrams();
    const session = {
      player: undefined,
      namedBy: undefined,
      isCopy: false,
      held: [],
      dropped: 0,
      recent,
      creates: undefined,
    };
    sessions.set(endpoint, session);
    return session;
  }

  function dropOldest(): void {
    for (const [endpoint, session] of sessions) {
      if (session === followed) continue;
      release(session);
      sessions.delete(endpoint);
      return;
    }
  }

  function deliver(session: Session, captured: CapturedPacket): void {
    const isWanted = chosen === undefined || (session.player?.guid ?? chosen) === chosen;
    if (session !== followed || !isWanted) {
      tallies()[session.isCopy ? "datagrams seen twice" : "packets of other clients"]++;
      return;
    }
    if (session.player) shown.add(session.player);
    pass(captured);
  }

  function release(session: Session): void {
    for (const captured of session.held.splice(0)) deliver(session, captured);
  }

  function isCopyOfFollowed({ hash, seconds }: CapturedPacket): boolean {
    const first = followed?.namedBy;
    return first !== undefined && first.hash === hash && seconds - first.seconds <= COPY_SECONDS;
  }

  /** Unless a player was chosen, a client that is followed stays so when it changes character. */
  function identify(session: Session, guid: Guid, captured: CapturedPacket): void {
    const player = players.get(guid) ?? { guid, name: null };
    players.set(guid, player);
    if (chosen === undefined && (session === followed || !followed)) wanted = guid;
    session.isCopy = guid === wanted && session !== followed && isCopyOfFollowed(captured);
    if (guid === wanted && !session.isCopy) followed = session;
    session.player = player;
    session.namedBy = { hash: captured.hash, seconds: captured.seconds };
    for (const earlier of session.held) learnName(session, player, earlier);
    release(session);
  }

  function hold(session: Session, captured: CapturedPacket): void {
    const most = chosen === undefined ? MOST_HELD_PACKETS : MOST_HELD_FOR_A_CHOICE;
    if (session.held.push(detached(captured)) < most) return;
    if (chosen === undefined) followed ??= session;
    if (session !== followed) session.dropped += most;
    release(session);
  }

  function followBusiest(): void {
    for (const session of sessions.values()) {
      if (session.held.length > (followed?.held.length ?? 0)) followed = session;
    }
    if (followed && chosen !== undefined)
      warn(`The capture names no player, so it may not be of ${formatId(chosen)}.`);
  }

  function warnOfOthers(): void {
    if (followed?.dropped)
      warn(`The player's first ${followed.dropped} packets are left out: none says whose it is.`);
    const others = [...players.values()].filter((player) => !shown.has(player));
    if (chosen === undefined && others.length > 0) {
      const own = shown.size > 0 ? describe([...shown]) : "a client that names no player";
      warn(
        `This follows ${own}. The capture also holds ${describe(others)}: choose a player to see that session.`,
      );
    }
    const unnamed = [...sessions.values()].filter(
      (session) =>
        session !== followed &&
        !session.namedBy &&
        (session.dropped > 0 || session.held.some(({ packet }) => packet.fragments.length > 0)),
    ).length;
    if (unnamed === 0) return;
    const clients = unnamed === 1 ? "1 other client is" : `${unnamed} other clients are`;
    warn(`${clients} left out: nothing in the capture says whose.`);
  }

  return {
    add(seen) {
      const session = sessionAt(seen.client);
      const captured = session.recent.firstSight(seen);
      if (!captured) {
        tallies()["datagrams seen twice"]++;
        return;
      }
      if (startsOver(captured)) session.player = undefined;
      const guid = playerNamedIn(captured);
      if (guid !== undefined && guid !== session.player?.guid) identify(session, guid, captured);
      if (session.player) learnName(session, session.player, captured);
      if (session.player || (session === followed && chosen === undefined)) deliver(session, captured);
      else hold(session, captured);
    },
    finish() {
      if (!followed && chosen !== undefined && players.size > 0) {
        const known = describe([...players.values()]);
        throw new InputError(`it holds no session of player ${formatId(chosen)}, only of ${known}`, { file });
      }
      if (!followed) followBusiest();
      warnOfOthers();
      for (const session of sessions.values()) release(session);
      return [...players.values()];
    },
  };
}
