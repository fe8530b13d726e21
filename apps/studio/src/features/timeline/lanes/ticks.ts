import type { Arm } from "@dreamscope/core";
import { LANE_BITS } from "@dreamscope/recording";
import { ARM_STYLES } from "../../../ui/theme";

export const LANE_HEIGHT = 22;

export interface Tick {
  readonly bit: number;
  readonly label: string;
  readonly token: string;
  /** An SVG path about the middle of the lane. No two ticks share a shape, so colour is never the only sign. */
  readonly path: string;
  /** Names a run of these ticks where it begins. */
  readonly glyph?: string;
}

const arm = (name: Arm, path: string): Tick => ({ ...ARM_STYLES[name], bit: LANE_BITS[name], path });

/** Rarest first: where several share a place, the first is drawn, so that one snap shows among thousands. */
const PACKET_TICKS: readonly Tick[] = [
  arm("TeleportPlacement", "M0-8 5 0 0 8-5 0Z"),
  arm("AirborneSnap", "M0-8 4 0H1V7H-1V0H-4Z"),
  arm("FarSnapPlacement", "M-1-8h2v16h-2Z"),
  arm("UnroutedCatchUp", "M-1-6h2v4h-2ZM-1 2h2v4h-2Z"),
  arm("AirborneNoOperation", "M-1-1h2v2h-2Z"),
  { ...arm("SteadyStateInterpolate", "M-1-4h2v8h-2Z"), glyph: undefined },
  { bit: LANE_BITS.packet, label: "Server position, no arm", token: "muted", path: "M-1 1h2v7h-2Z" },
];

/** Drawn as well as the packet's own tick. */
const OTHER_TICKS: readonly Tick[] = [
  { bit: LANE_BITS.command, label: "The player's own command", token: "good", path: "M-1-8h2v7h-2Z" },
  { bit: LANE_BITS.forced, label: "Forced position", token: "warn", path: "M-6-8H6L0 4Z" },
  {
    bit: LANE_BITS.refused,
    label: "Refused by the gate",
    token: "bad",
    path: "M-3-5 0-2 3-5 5-3 2 0 5 3 3 5 0 2-3 5-5 3-2 0-5-3Z",
  },
];

export const TICKS = [...PACKET_TICKS, ...OTHER_TICKS];

export const drawnTicks = (bits: number): Tick[] => [
  ...PACKET_TICKS.filter(({ bit }) => bits & bit).slice(0, 1),
  ...OTHER_TICKS.filter(({ bit }) => bits & bit),
];

/** Everything that happened. A bare position is left out where its arm or its verdict is listed. */
export function ticksIn(bits: number): Tick[] {
  const all = TICKS.filter(({ bit }) => bits & bit);
  const explained = all.some(({ bit }) => bit !== LANE_BITS.packet && bit !== LANE_BITS.command);
  return explained ? all.filter(({ bit }) => bit !== LANE_BITS.packet) : all;
}

const ORDINARY_BITS = LANE_BITS.SteadyStateInterpolate | LANE_BITS.packet | LANE_BITS.command;

export const isRare = ({ bit }: Tick): boolean => (bit & ORDINARY_BITS) === 0;
