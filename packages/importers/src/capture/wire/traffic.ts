// From capture records to whole game messages, with a tally of everything that is left out on the way.
import type { ImportContext, ImportSummary } from "../../importer";
import { type Datagram, datagramIn, isKnownLinkType } from "../file/datagram";
import type { CaptureRecord } from "../file/records";
import { Malformed } from "./cursor";
import { decodeMessage } from "./decode";
import type { Direction, Message } from "./message";
import { type Fragment, isGamePacket, readPacket } from "./packet";
import { createReassembler, type Incomplete } from "./reassembly";

const DEFAULT_SERVER_PORTS = { from: 9000, to: 9013 };

const TALLIES = [
  "server packets",
  "client packets",
  "retransmitted packets",
  "bad packets",
  "other traffic",
  "fragments",
  "duplicate fragments",
  "server messages",
  "client messages",
  "messages of several fragments",
  "game events",
  "game actions",
  "decoded messages",
  "bad messages",
  "incomplete messages",
] as const;

export interface Arrival {
  readonly record: number;
  readonly seconds: number;
}

export interface TrafficListener {
  /** Comes before whatever the packet holds. */
  packet(arrival: Arrival): void;
  message(message: Message): void;
  lost(message: Incomplete<Arrival>): void;
  login(): void;
}

interface Traffic {
  add(record: CaptureRecord, seconds: number): void;
  finish(): Pick<ImportSummary, "messages" | "ignored" | "counts">;
}

/** Puts the numbered messages of one packet in the order sent, and leaves the others where they are. */
function inOrderSent(messages: Message[]): Message[] {
  const numbered = messages.filter(({ order }) => order !== undefined);
  numbered.sort((a, b) => (b.order ?? 0) - (a.order ?? 0));
  return messages.map((message) => (message.order === undefined ? message : (numbered.pop() ?? message)));
}

export function readTraffic(context: ImportContext, listener: TrafficListener): Traffic {
  const { from, to } = context.options.serverPorts ?? DEFAULT_SERVER_PORTS;
  const counts = Object.fromEntries(TALLIES.map((tally) => [tally, 0])) as Record<
    (typeof TALLIES)[number],
    number
  >;
  const reassembler = createReassembler<Arrival>();
  const unknownLinkTypes = new Set<number>();
  let lookalike: Datagram | undefined;

  function directionOf({ source, destination }: Datagram): Direction | undefined {
    if (source.port >= from && source.port <= to) return "server";
    return destination.port >= from && destination.port <= to ? "client" : undefined;
  }

  function attempt<Result>(
    what: "packet" | "message",
    { record }: Arrival,
    read: () => Result,
  ): Result | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      counts[`bad ${what}s`]++;
      context.skip(record, `bad game ${what}: ${error.message}`);
      return undefined;
    }
  }

  function dropIncomplete(): void {
    for (const message of reassembler.restart()) {
      counts["incomplete messages"]++;
      listener.lost(message);
    }
  }

  function assemble(
    fragment: Fragment,
    direction: Direction,
    connection: string,
    arrival: Arrival,
  ): Message | undefined {
    counts.fragments++;
    const bytes = reassembler.add(fragment, direction, connection, arrival);
    if (bytes === "conflict") throw new Malformed("its fragments disagree on how many they are");
    if (bytes === "duplicate") counts["duplicate fragments"]++;
    if (typeof bytes === "string") return undefined;
    counts[`${direction} messages`]++;
    if (fragment.count > 1) counts["messages of several fragments"]++;
    const message = decodeMessage(bytes, direction);
    if (message.order !== undefined) counts[direction === "server" ? "game events" : "game actions"]++;
    if (message.understood) counts["decoded messages"]++;
    return message;
  }

  function receive(datagram: Datagram, direction: Direction, arrival: Arrival): void {
    const packet = attempt("packet", arrival, () => {
      if (datagram.cut) throw new Malformed("the record holds only part of it");
      return readPacket(datagram.payload);
    });
    if (!packet) return;
    counts[`${direction} packets`]++;
    if (packet.retransmitted) counts["retransmitted packets"]++;
    listener.packet(arrival);
    if (packet.loginRequest) {
      dropIncomplete();
      listener.login();
    }
    // A server owns an even and an odd port, and may answer from either.
    const server = direction === "server" ? datagram.source : datagram.destination;
    const connection = `${server.address}:${server.port & ~1}`;
    const messages = packet.fragments.flatMap(
      (fragment) =>
        attempt("message", arrival, () => assemble(fragment, direction, connection, arrival)) ?? [],
    );
    for (const message of messages.length > 1 ? inOrderSent(messages) : messages) listener.message(message);
  }

  function warnOfGaps(): void {
    for (const linkType of unknownLinkTypes) {
      context.warn(`Packets of link type ${linkType} are skipped: Dreamscope cannot read it.`);
    }
    if (counts["server packets"] + counts["client packets"] > 0) return;
    const hint = lookalike
      ? ` Traffic between ports ${lookalike.source.port} and ${lookalike.destination.port} looks like the game's:` +
        " set the server ports to read it."
      : "";
    context.warn(`No game packets were found on server ports ${from}-${to}.${hint}`);
  }

  return {
    add({ frame, linkType, number }, seconds) {
      const datagram = datagramIn(frame, linkType);
      const direction = datagram && directionOf(datagram);
      if (datagram && direction) return receive(datagram, direction, { record: number, seconds });
      counts["other traffic"]++;
      if (!isKnownLinkType(linkType)) unknownLinkTypes.add(linkType);
      if (!lookalike && datagram && isGamePacket(datagram.payload)) lookalike = datagram;
    },
    finish() {
      dropIncomplete();
      warnOfGaps();
      const messages = counts["server messages"] + counts["client messages"];
      return { messages, ignored: counts["other traffic"], counts };
    },
  };
}
