import { viewOf } from "@dreamscope/core";
import { type Block, bytesOf, type Framing, type Timestamp } from "./records";

const BlockType = { Section: 0x0a0d0d0a, Interface: 1, OldPacket: 2, SimplePacket: 3, Packet: 6 } as const;
const Option = { End: 0, Comment: 1, Resolution: 9, SecondsOffset: 14 } as const;
const BYTE_ORDER_MAGIC = 0x1a2b3c4d;
/** A type, and the length at both ends. */
const FRAMING_BYTES = 12;
/** libpcap's own bound. */
const MOST_BLOCK_BYTES = 16 * 2 ** 20;
const NOT_A_BLOCK: Block = { damage: "what follows is not a block" };

interface CaptureInterface {
  readonly linkType: number;
  readonly ticksPerSecond: bigint;
  readonly secondsOffset: number;
}

const padded = (length: number): number => (length + 3) & ~3;

export const isPcapng = (head: Uint8Array): boolean =>
  head.length >= 4 && viewOf(head).getUint32(0) === BlockType.Section;

function optionsIn(body: DataView, from: number, littleEndian: boolean): [code: number, value: DataView][] {
  const options: [number, DataView][] = [];
  for (let at = from; at + 4 <= body.byteLength; ) {
    const code = body.getUint16(at, littleEndian);
    const length = body.getUint16(at + 2, littleEndian);
    at += 4;
    if (code === Option.End || at + length > body.byteLength) break;
    options.push([code, viewOf(bytesOf(body, at, length))]);
    at += padded(length);
  }
  return options;
}

function readInterface(body: DataView, littleEndian: boolean): CaptureInterface {
  let ticksPerSecond = 1_000_000n;
  let secondsOffset = 0;
  for (const [code, value] of optionsIn(body, 8, littleEndian)) {
    if (code === Option.Resolution && value.byteLength === 1) {
      const resolution = value.getUint8(0);
      ticksPerSecond = (resolution & 0x80 ? 2n : 10n) ** BigInt(resolution & 0x7f);
    } else if (code === Option.SecondsOffset && value.byteLength === 8) {
      secondsOffset = Number(value.getBigInt64(0, littleEndian));
    }
  }
  return { linkType: body.getUint16(0, littleEndian), ticksPerSecond, secondsOffset };
}

function timestampOf(
  high: number,
  low: number,
  { ticksPerSecond, secondsOffset }: CaptureInterface,
): Timestamp {
  const ticks = (BigInt(high) << 32n) | BigInt(low);
  return {
    seconds: Number(ticks / ticksPerSecond) + secondsOffset,
    nanoseconds: Number(((ticks % ticksPerSecond) * 1_000_000_000n) / ticksPerSecond),
  };
}

export function pcapngFraming(): Framing {
  let littleEndian = true;
  let interfaces: CaptureInterface[] = [];

  function section(body: DataView, length: number, order: boolean): Block {
    if (body.byteLength < 16) return NOT_A_BLOCK;
    const version = body.getUint16(4, order);
    if (version !== 1) return { damage: `this is pcapng version ${version}, and Dreamscope reads version 1` };
    littleEndian = order;
    interfaces = [];
    return { length };
  }

  function packet(body: DataView, length: number, type: number): Block {
    if (body.byteLength < 20) return NOT_A_BLOCK;
    const word = (at: number): number => body.getUint32(at, littleEndian);
    const source = interfaces[type === BlockType.Packet ? word(0) : body.getUint16(0, littleEndian)];
    if (!source) return { damage: "a packet names an interface that the file does not describe" };
    if (20 + word(12) > body.byteLength) return { damage: "a packet is longer than its block" };
    const timestamp = timestampOf(word(4), word(8), source);
    const frame = bytesOf(body, 20, word(12));
    const comments = optionsIn(body, 20 + padded(frame.length), littleEndian)
      .filter(([code]) => code === Option.Comment)
      .map(([, text]) => new TextDecoder().decode(text));
    return { length, record: { timestamp, linkType: source.linkType, frame, comments } };
  }

  function simplePacket(body: DataView, length: number): Block {
    const [source] = interfaces;
    if (!source || body.byteLength < 4) return NOT_A_BLOCK;
    const frame = bytesOf(body, 4, Math.min(body.getUint32(0, littleEndian), body.byteLength - 4));
    return { length, record: { timestamp: undefined, linkType: source.linkType, frame } };
  }

  return {
    blockAt(view, offset, searching) {
      const available = view.byteLength - offset;
      if (available < FRAMING_BYTES) return { needs: FRAMING_BYTES };
      const type = view.getUint32(offset, littleEndian);
      const opensSection = type === BlockType.Section;
      if (searching && !opensSection && type !== BlockType.Packet) return NOT_A_BLOCK;
      const order = opensSection ? view.getUint32(offset + 8, true) === BYTE_ORDER_MAGIC : littleEndian;
      if (opensSection && view.getUint32(offset + 8, order) !== BYTE_ORDER_MAGIC) {
        return { damage: "a pcapng section has no byte-order mark" };
      }
      const length = view.getUint32(offset + 4, order);
      if (length < FRAMING_BYTES || length > MOST_BLOCK_BYTES || length % 4 !== 0) return NOT_A_BLOCK;
      if (available < length) return { needs: length };
      if (view.getUint32(offset + length - 4, order) !== length) return NOT_A_BLOCK;

      const body = viewOf(bytesOf(view, offset + 8, length - FRAMING_BYTES));
      switch (type) {
        case BlockType.Section:
          return section(body, length, order);
        case BlockType.Interface:
          if (body.byteLength < 8) return NOT_A_BLOCK;
          interfaces.push(readInterface(body, littleEndian));
          return { length };
        case BlockType.Packet:
        case BlockType.OldPacket:
          return packet(body, length, type);
        case BlockType.SimplePacket:
          return simplePacket(body, length);
        default:
          return { length };
      }
    },
  };
}
