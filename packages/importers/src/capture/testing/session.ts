// A game session as it would be captured, written out in any of the file formats.
import { Bytes } from "./bytes";
import { create, loginComplete, PLAYER, playerCreate } from "./messages";

type Direction = "server" | "client";

export interface Sent {
  readonly seconds: number;
  /** From the IP header on. */
  readonly ip: Uint8Array;
  readonly comment?: string;
}

export interface Route {
  readonly serverPort?: number;
  readonly protocol?: number;
  readonly clientPort?: number;
  readonly serverAddress?: readonly number[];
  readonly ipv6?: boolean;
}

export interface FileOptions {
  readonly linkType?: number;
  readonly bigEndian?: boolean;
  readonly nanoseconds?: boolean;
}

const FRAGMENT_BYTES = 448;
const EPOCH = 1_700_000_000;
export const SERVER_ADDRESS = [203, 0, 113, 77];

const LINK_HEADERS: Readonly<Record<number, Bytes>> = {
  0: new Bytes().u32(2),
  1: new Bytes().zeros(12).u8(8, 0),
  113: new Bytes().zeros(14).u8(8, 0),
  276: new Bytes().u8(8, 0).zeros(18),
};

export function fragmentsOf(message: Bytes, id: number, idHigh = 0): Uint8Array[] {
  const bytes = message.done();
  const count = Math.ceil(bytes.length / FRAGMENT_BYTES);
  return Array.from({ length: count }, (_, index) => {
    const data = bytes.subarray(index * FRAGMENT_BYTES, (index + 1) * FRAGMENT_BYTES);
    return new Bytes()
      .u32(id, idHigh)
      .u16(count, data.length + 16, index, 10)
      .raw(data)
      .done();
  });
}

export function gamePacket(flags: number, ...parts: Uint8Array[]): Uint8Array {
  const body = parts.reduce((bytes, part) => bytes.raw(part), new Bytes()).done();
  return new Bytes().u32(1, flags, 0).u16(0, 0, body.length, 0).raw(body).done();
}

/** The same packet under another sequence number. */
export const numbered = (sequence: number, packet: Uint8Array): Uint8Array =>
  new Bytes().u32(sequence).raw(packet.subarray(4)).done();

export class Session {
  readonly sent: Sent[] = [];
  private lastId = 0;

  constructor(private readonly route: Route = {}) {}

  /** Opens with a login at 0 s, which leaves the player standing at (10, 10). */
  static loggedIn(route?: Route, { guid = PLAYER, name = "Asheron", seconds = 0 } = {}): Session {
    const player = create(guid, { name, at: {}, behaviour: 0x8 });
    return new Session(route).server(seconds, playerCreate(guid), player).client(seconds, loginComplete());
  }

  /** One capture of them all, in the order of time. */
  static merged(...sessions: Session[]): Session {
    const all = new Session();
    for (const sent of sessions.flatMap((session) => session.sent).sort((a, b) => a.seconds - b.seconds))
      all.sent.push(sent);
    return all;
  }

  /** Writes a comment on the newest packet, which only pcapng keeps. */
  comment(text: string): this {
    const last = this.sent.pop();
    if (last) this.sent.push({ ...last, comment: text });
    return this;
  }

  datagram(seconds: number, direction: Direction, payload: Uint8Array, route = this.route): this {
    const { serverPort = 9000, protocol = 17, clientPort = 12345, serverAddress = SERVER_ADDRESS } = route;
    const ends = [
      { address: serverAddress, port: serverPort },
      { address: [127, 0, 0, 1], port: clientPort },
    ];
    if (direction === "client") ends.reverse();
    const ip = new Bytes(false);
    if (route.ipv6) ip.u8(0x60).zeros(5).u8(protocol, 0);
    else ip.u8(0x45).zeros(8).u8(protocol, 0, 0);
    for (const { address } of ends) ip.zeros(route.ipv6 ? 12 : 0).raw(address);
    ip.u16(...ends.map(({ port }) => port), payload.length + 8, 0).raw(payload);
    this.sent.push({ seconds, ip: ip.done() });
    return this;
  }

  fragments(seconds: number, direction: Direction, ...fragments: Uint8Array[]): this {
    return this.datagram(seconds, direction, gamePacket(0x4, ...fragments));
  }

  server(seconds: number, ...messages: Bytes[]): this {
    return this.fragments(
      seconds,
      "server",
      ...messages.flatMap((message) => fragmentsOf(message, ++this.lastId)),
    );
  }

  client(seconds: number, ...messages: Bytes[]): this {
    return this.fragments(
      seconds,
      "client",
      ...messages.flatMap((message) => fragmentsOf(message, ++this.lastId)),
    );
  }

  /** An empty packet, so that the capture lasts this long. */
  until(seconds: number): this {
    return this.datagram(seconds, "server", gamePacket(0));
  }

  private frames(linkType: number): (Sent & { frame: Uint8Array })[] {
    const header = LINK_HEADERS[linkType]?.done() ?? [];
    return this.sent.map((sent) => ({ ...sent, frame: new Bytes().raw(header).raw(sent.ip).done() }));
  }

  pcap({ linkType = 1, bigEndian = false, nanoseconds = false }: FileOptions = {}): Uint8Array {
    const file = new Bytes(!bigEndian).u32(nanoseconds ? 0xa1b23c4d : 0xa1b2c3d4);
    file.u16(2, 4).u32(0, 0, 65535, linkType);
    for (const { seconds, frame } of this.frames(linkType)) {
      const whole = Math.floor(seconds);
      const fraction = Math.round((seconds - whole) * (nanoseconds ? 1e9 : 1e6));
      file.u32(EPOCH + whole, fraction, frame.length, frame.length).raw(frame);
    }
    return file.done();
  }

  /** `resolution` is the interface option as stored: 6 is microseconds, 0x80 + n is 2^-n s. */
  pcapng({
    linkType = 1,
    bigEndian = false,
    resolution = 6,
  }: FileOptions & { resolution?: number } = {}): Uint8Array {
    const part = (): Bytes => new Bytes(!bigEndian);
    const file = part();
    const block = (type: number, body: Bytes): void => {
      const bytes = body.align().done();
      file
        .u32(type, bytes.length + 12)
        .raw(bytes)
        .u32(bytes.length + 12);
    };
    const ticksPerSecond = resolution & 0x80 ? 2 ** (resolution & 0x7f) : 10 ** resolution;
    block(0x0a0d0d0a, part().u32(0x1a2b3c4d).u16(1, 0).u32(0xffffffff, 0xffffffff));
    block(1, part().u16(147, 0).u32(0));
    block(
      1,
      part().u16(linkType, 0).u32(0).u16(2, 3).text("eth").align().u16(9, 1).u8(resolution).align().u32(0),
    );
    block(5, part().zeros(12));
    for (const { seconds, frame, comment } of this.frames(linkType)) {
      const ticks = BigInt(EPOCH) * BigInt(ticksPerSecond) + BigInt(Math.round(seconds * ticksPerSecond));
      const time = [Number(ticks >> 32n), Number(ticks & 0xffffffffn)];
      const body = part()
        .u32(1, ...time, frame.length, frame.length)
        .raw(frame);
      const text = new TextEncoder().encode(comment);
      block(6, comment ? body.align().u16(1, text.length).raw(text) : body);
    }
    return file.done();
  }
}
