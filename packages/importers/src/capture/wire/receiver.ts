// From the packets of one client to its whole messages, and to what happened to the packets on the way.
import { type Draft, FRAMES_PER_SECOND } from "@dreamscope/core";
import { type Arrival, type CapturedPacket, frameAt } from "./arrival";
import { Connection } from "./connection";
import { decodeMessage } from "./decode";
import { Malformed } from "./field-reader";
import type { Direction, Message } from "./message";
import { NetworkMeter } from "./network-meter";
import type { Fragment } from "./packet";
import type { Tallies } from "./tallies";

/** How a message's packet came. */
export type Passage = "in-turn" | "out-of-turn" | "retransmitted";

export interface Listener {
  /** Makes this the present. It comes before whatever a packet holds. */
  advance(arrival: Arrival): void;
  /** At the present, and by default of the present packet. */
  recorded(draft: Draft, about?: Arrival): void;
  message(message: Message, passage: Passage): void;
  login(): void;
}

interface Receiver {
  add(captured: CapturedPacket): void;
  /** Goes on to a moment that is no packet of this client. */
  advance(arrival: Arrival): void;
  finish(end: Arrival): void;
}

const DIRECTIONS = ["server", "client"] as const;
const OTHER_SIDE = { server: "client", client: "server" } as const;
/** The middle of a second's last frame. */
const END_OF_SECOND = 1 - 0.5 / FRAMES_PER_SECOND;

/** Puts the numbered messages of one packet in the order sent, and leaves the others where they are. */
function inOrderSent(messages: Message[]): Message[] {
  const numbered = messages.filter(({ order }) => order !== undefined);
  if (numbered.length < 2) return messages;
  numbered.sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
  return messages.map((message) => (message.order === undefined ? message : (numbered.shift() ?? message)));
}

const isAboutTheWorld = ({ direction, player, understood }: Message): boolean =>
  direction === "server" &&
  (player !== undefined || (understood !== undefined && "guid" in understood.meaning));

export function createReceiver(listener: Listener, tallies: () => Tallies): Receiver {
  const connections = new Map<number, Connection>();
  let opened = 0;
  /** Retail keeps several servers connected, and one of them sends the world. */
  let worldConnection: Connection | undefined;
  let last: CapturedPacket | undefined;
  let meter: NetworkMeter | undefined;

  function advance(arrival: Arrival): void {
    if (meter && last && arrival.seconds >= meter.second + 1) {
      listener.advance({ file: last.file, record: last.record, seconds: meter.second + END_OF_SECOND });
      listener.recorded(meter.draft());
      meter = undefined;
    }
    listener.advance(arrival);
  }

  function settle(
    connection: Connection,
    direction: Direction,
    packet: number,
    stage: Draft<"resend">["stage"],
  ): void {
    const { owed } = connection.flows[direction];
    const resend = owed.get(packet);
    if (!resend) return;
    owed.delete(packet);
    listener.recorded({ type: "resend", direction, connection: connection.number, packet, stage, ...resend });
  }

  function giveUpResends(connection: Connection): void {
    for (const direction of DIRECTIONS) {
      for (const packet of connection.flows[direction].owed.keys())
        settle(connection, direction, packet, "unanswered");
    }
  }

  function end(connection: Connection): void {
    giveUpResends(connection);
    for (const direction of DIRECTIONS) {
      for (const { messageId, fragments, expected, arrival } of connection.flows[
        direction
      ].reassembler.unfinished()) {
        const begunAt = frameAt(arrival.seconds);
        tallies()["incomplete messages"]++;
        listener.recorded(
          { type: "lost", direction, messageId, received: fragments.size, expected, begunAt },
          arrival,
        );
      }
    }
  }

  function endAll(): void {
    for (const connection of connections.values()) end(connection);
    connections.clear();
    worldConnection = undefined;
  }

  /** In-client loggers leave the handshake out, so a new connection may show only by its numbers. */
  function connectionOf({ server, direction, packet }: CapturedPacket): Connection {
    const old = connections.get(server);
    const isNew = (packet.connectRequest && old?.used) || old?.flows[direction].isFromTheStart(packet);
    if (old && !isNew) return old;
    if (old) end(old);
    const connection = new Connection(++opened);
    connections.set(server, connection);
    return connection;
  }

  function followResends(connection: Connection, { direction, packet, seconds }: CapturedPacket): void {
    if (packet.sequence !== undefined) settle(connection, direction, packet.sequence, "received");
    if (packet.refuses)
      for (const sequence of packet.refuses) settle(connection, direction, sequence, "refused");
    if (!packet.asksFor) return;
    const debtor = OTHER_SIDE[direction];
    for (const sequence of packet.asksFor) {
      const resend = connection.flows[debtor].askFor(sequence, frameAt(seconds));
      const about = { direction: debtor, connection: connection.number, packet: sequence };
      listener.recorded({ type: "resend", ...about, stage: "requested", ...resend });
    }
  }

  /** The other side's answer to a disconnect is no second one. */
  function disconnect(
    connection: Connection,
    facts: Pick<Draft<"disconnect">, "direction" | "cause" | "error">,
  ): void {
    if (connection.closed) return;
    connection.closed = true;
    giveUpResends(connection);
    const inUse = facts.cause === "booted" || (worldConnection ?? connection) === connection;
    listener.recorded({ type: "disconnect", connection: connection.number, ...facts, inUse });
    if (!inUse) return;
    const how = {
      closed: "closed the connection",
      error: "disconnected with an error",
      booted: "booted the player",
    };
    listener.recorded({
      type: "marker",
      kind: "disconnect",
      label: `The ${facts.direction} ${how[facts.cause]}`,
    });
  }

  function refuse({ file, record }: Arrival, cause: string): void {
    tallies()["bad messages"]++;
    file.skip(record, `bad game message: ${cause}`);
  }

  function assemble(
    connection: Connection,
    fragment: Fragment,
    captured: CapturedPacket,
  ): Message | undefined {
    const { direction } = captured;
    const counts = tallies();
    counts.fragments++;
    const bytes = connection.flows[direction].reassembler.add(fragment, captured);
    if (bytes === "conflict") refuse(captured, "its fragments disagree on how many they are");
    if (bytes === "duplicate") counts["duplicate fragments"]++;
    if (typeof bytes === "string") return undefined;
    counts[direction === "server" ? "server messages" : "client messages"]++;
    if (fragment.count > 1) counts["messages of several fragments"]++;
    try {
      const message = decodeMessage(bytes, direction);
      if (message.order !== undefined) counts[direction === "server" ? "game events" : "game actions"]++;
      if (message.understood) counts["decoded messages"]++;
      if (message.problem) refuse(captured, message.problem);
      return message;
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      refuse(captured, error.message);
      return undefined;
    }
  }

  function passMessages(connection: Connection, captured: CapturedPacket, passage: Passage): void {
    const messages: Message[] = [];
    for (const fragment of captured.packet.fragments) {
      const message = assemble(connection, fragment, captured);
      if (message) messages.push(message);
    }
    for (const message of messages.length > 1 ? inOrderSent(messages) : messages) {
      if (isAboutTheWorld(message)) worldConnection = connection;
      listener.message(message, passage);
      if (message.understood?.meaning.kind === "booted")
        disconnect(connection, { direction: "server", cause: "booted" });
    }
  }

  return {
    add(captured) {
      const { direction, packet, seconds } = captured;
      const counts = tallies();
      counts[direction === "server" ? "server packets" : "client packets"]++;
      if (packet.retransmitted) counts["retransmitted packets"]++;
      advance(captured);
      if (packet.loginRequest || captured.client !== last?.client) endAll();
      if (packet.loginRequest) listener.login();
      last = captured;

      const connection = connectionOf(captured);
      connection.used ||= packet.sequence !== undefined;
      const skipped = packet.sequence === undefined ? 0 : connection.flows[direction].count(packet.sequence);
      meter ??= new NetworkMeter(Math.floor(seconds));
      meter.add(captured, skipped, connection.roundTrip(packet, direction, seconds));
      followResends(connection, captured);
      passMessages(
        connection,
        captured,
        packet.retransmitted ? "retransmitted" : skipped < 0 ? "out-of-turn" : "in-turn",
      );
      if (!packet.disconnect) return;
      const { error } = packet.disconnect;
      disconnect(connection, { direction, cause: error ? "error" : "closed", error });
    },
    advance,
    finish(arrival) {
      advance(arrival);
      if (meter) listener.recorded(meter.draft(), last);
      endAll();
    },
  };
}
