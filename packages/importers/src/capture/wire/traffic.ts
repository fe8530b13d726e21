// From capture records to the packets of one client, with a tally of everything that is left out on the way.
import type { ImportContext, ImportSummary } from "../../importer";
import { hashOf } from "../file/bytes";
import { type Datagram, datagramIn, isKnownLinkType } from "../file/datagram";
import type { CaptureRecord } from "../file/records";
import type { Arrival, CapturedPacket } from "./arrival";
import { Malformed } from "./field-reader";
import type { Direction } from "./message";
import { isGamePacket, type Packet, readPacket } from "./packet";
import { createReceiver, type Listener } from "./receiver";
import { followSession } from "./sessions";
import { createTallies } from "./tallies";

const DEFAULT_SERVER_PORTS = { from: 9000, to: 9013 };
/** A marker's label is one line. The whole comment is in the event beside it. */
const LONGEST_LABEL = 200;

type FileTallies = Pick<ImportSummary, "messages" | "ignored" | "counts">;

interface Traffic {
  add(record: CaptureRecord, seconds: number): void;
  /** Returns the tallies of the file that has ended. */
  nextPart(file: ImportContext): FileTallies;
  finish(): FileTallies & Pick<ImportSummary, "players" | "unusable">;
}

export function readTraffic(first: ImportContext, listener: Listener): Traffic {
  const { from, to } = first.options.serverPorts ?? DEFAULT_SERVER_PORTS;
  const unknownLinkTypes = new Set<number>();
  /** They wait for the followed client's packets before them, which may be held back. */
  const comments: (Arrival & { readonly text: string })[] = [];
  let file = first;
  let counts = createTallies();
  let newest: Arrival = { file, record: 1, seconds: 0 };
  let lookalike: string | undefined;
  let sawGamePacket = false;
  const receiver = createReceiver(listener, () => counts);
  const sessions = followSession(
    first,
    () => counts,
    (captured) => {
      passComments(captured.seconds);
      receiver.add(captured);
    },
  );

  function passComments(before: number): void {
    for (let next = comments[0]; next && next.seconds < before; next = comments[0]) {
      const { text } = next;
      comments.shift();
      receiver.advance(next);
      listener.recorded({
        type: "marker",
        kind: "comment",
        label: text.replace(/\s+/g, " ").slice(0, LONGEST_LABEL),
      });
      listener.recorded({ type: "log", tag: "comment", known: false, text, fields: [] });
    }
  }

  function directionOf({ source, destination }: Datagram): Direction | undefined {
    if (source.port >= from && source.port <= to) return "server";
    return destination.port >= from && destination.port <= to ? "client" : undefined;
  }

  function packetIn({ cut, payload }: Datagram, record: number): Packet | undefined {
    try {
      if (cut) throw new Malformed("the record holds only part of it");
      return readPacket(payload);
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      counts["bad packets"]++;
      file.skip(record, `bad game packet: ${error.message}`);
      return undefined;
    }
  }

  function receive(datagram: Datagram, direction: Direction, { record, seconds }: Arrival): void {
    const packet = packetIn(datagram, record);
    if (!packet) return;
    const server = direction === "server" ? datagram.source : datagram.destination;
    const client = direction === "server" ? datagram.destination : datagram.source;
    const captured: CapturedPacket = {
      file,
      record,
      seconds,
      direction,
      client: client.address * 0x10000 + client.port,
      server: server.address * 0x10000 + (server.port & ~1),
      hash: hashOf(datagram.payload),
      packet,
    };
    sawGamePacket = true;
    sessions.add(captured);
  }

  function endFile(): FileTallies {
    for (const linkType of unknownLinkTypes) {
      file.warn(`Packets of link type ${linkType} are skipped: Dreamscope cannot read it.`);
    }
    unknownLinkTypes.clear();
    const ignored =
      counts["other traffic"] + counts["packets of other clients"] + counts["datagrams seen twice"];
    return { messages: counts["server messages"] + counts["client messages"], ignored, counts };
  }

  return {
    add({ frame, linkType, number, comments: texts }, seconds) {
      newest = { file, record: number, seconds };
      if (texts) for (const text of texts) comments.push({ ...newest, text });
      const datagram = datagramIn(frame, linkType);
      const direction = datagram && directionOf(datagram);
      if (datagram && direction) return receive(datagram, direction, newest);
      counts["other traffic"]++;
      if (!isKnownLinkType(linkType)) unknownLinkTypes.add(linkType);
      if (!lookalike && datagram && isGamePacket(datagram.payload)) {
        lookalike = `${datagram.source.port} and ${datagram.destination.port}`;
      }
    },
    nextPart(next) {
      const tallies = endFile();
      file = next;
      counts = createTallies();
      return tallies;
    },
    finish() {
      const players = sessions.finish();
      passComments(Number.POSITIVE_INFINITY);
      receiver.finish(newest);
      const tallies = endFile();
      if (sawGamePacket) return { ...tallies, players };
      const hint = lookalike
        ? ` Traffic between ports ${lookalike} looks like the game's: set the server ports to read it.`
        : "";
      file.warn(`No game packets were found on server ports ${from}-${to}.${hint}`);
      return { ...tallies, players, unusable: `it holds no game packet on server ports ${from}-${to}` };
    },
  };
}
