import type { Arm, WorldEvent } from "@dreamscope/core";
import type { RowLayout } from "./track-table";
import type { TrackCodec } from "./tracks";

/** What can happen in an entity's lane. Recordings store these numbers, so they never change. */
export const LANE_BITS = {
  SteadyStateInterpolate: 1 << 0,
  AirborneSnap: 1 << 1,
  FarSnapPlacement: 1 << 2,
  TeleportPlacement: 1 << 3,
  UnroutedCatchUp: 1 << 4,
  AirborneNoOperation: 1 << 5,
  refused: 1 << 6,
  packet: 1 << 7,
  motion: 1 << 8,
  command: 1 << 9,
  forced: 1 << 10,
} as const satisfies Record<Arm | "refused" | "packet" | "motion" | "command" | "forced", number>;

const GATE_BITS = { Apply: 0, Rejected: LANE_BITS.refused, ForcePosition: LANE_BITS.forced };

export function laneBitsOf(event: WorldEvent): number {
  switch (event.type) {
    case "position":
      return LANE_BITS.packet | GATE_BITS[event.gate];
    case "route":
      return LANE_BITS.packet | (event.arm ? LANE_BITS[event.arm] : 0);
    case "resolve":
      return LANE_BITS.packet;
    case "motion":
    case "command":
      return LANE_BITS[event.type];
    default:
      return 0;
  }
}

/** All that happened in an entity's lane in one frame. */
export interface Mark {
  readonly frame: number;
  readonly bits: number;
}

export const MARK_ROWS: RowLayout<Mark> = {
  width: 2,
  entryAt: (numbers, at) => ({ frame: numbers[at] as number, bits: numbers[at + 1] as number }),
};

export const MARKS: TrackCodec<Mark> = {
  write(out, { frame, bits }, before) {
    out.varint(frame - (before?.frame ?? 0));
    out.varint(bits ^ (before?.bits ?? 0));
  },
  read: (input, before) => ({
    frame: input.varint() + (before?.frame ?? 0),
    bits: input.varint() ^ (before?.bits ?? 0),
  }),
};
