import { FRAMES_PER_SECOND, type Frame, toFrame } from "@dreamscope/core";
import type { ImportContext } from "../../importer";
import type { Direction } from "./message";
import type { Packet } from "./packet";

export const frameAt = (seconds: number): Frame => toFrame(Math.floor(seconds * FRAMES_PER_SECOND));

/** When and where the capture holds a packet. */
export interface Arrival {
  /** The part of the capture. */
  readonly file: ImportContext;
  readonly record: number;
  readonly seconds: number;
}

export interface CapturedPacket extends Arrival {
  readonly direction: Direction;
  /** Each end as one number. A server owns an even and an odd port, which count as one. */
  readonly client: number;
  readonly server: number;
  /** Of the datagram's payload. */
  readonly hash: number;
  readonly packet: Packet;
}
