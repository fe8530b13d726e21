// The front of the records that give a creature's speeds. What follows in them is not needed.
import { add, length, type Vec3, ZERO } from "@dreamscope/core";
import { POSE_BYTES, type RecordReader } from "./reader";

export interface Cycle {
  readonly animations: readonly { readonly id: number; readonly framesPerSecond: number }[];
  readonly spin?: Vec3;
}

/** The cycles of a motion table's default stance. */
export type Gaits = Readonly<Record<"walk" | "run" | "turn", Cycle | undefined>>;

const Motion = { Walk: 5, Run: 7, TurnRight: 0x0d } as const;
const CycleFlag = { Velocity: 1, Spin: 2 } as const;
const HAS_ROOT_MOVEMENT = 1;

function readCycle(reader: RecordReader): [number, Cycle] {
  const [key, count, , flags] = [reader.u32(), reader.u8(), reader.u8(), reader.u8(), reader.u8()];
  const animations = reader.items(count, "animations", 16, () => {
    const id = reader.u32();
    reader.skip(8);
    return { id, framesPerSecond: reader.f32() };
  });
  if (flags & CycleFlag.Velocity) reader.skip(12);
  return [key, { animations, spin: flags & CycleFlag.Spin ? reader.vector() : undefined }];
}

export function readGaits(reader: RecordReader): Gaits {
  reader.expectOwnId();
  const stance = (reader.u32() << 16) >>> 0;
  reader.skipItems(reader.u32(), "stances", 8);
  const cycles = new Map(reader.items(reader.u32(), "cycles", 8, () => readCycle(reader)));
  const cycle = (motion: number): Cycle | undefined => cycles.get(stance + motion);
  return { walk: cycle(Motion.Walk), run: cycle(Motion.Run), turn: cycle(Motion.TurnRight) };
}

/** How far an animation carries its object in a frame, on average. */
export function readMetresPerFrame(reader: RecordReader): number {
  reader.expectOwnId();
  const [flags, , frames] = [reader.u32(), reader.u32(), reader.u32()];
  if (!(flags & HAS_ROOT_MOVEMENT) || frames === 0) return 0;
  const steps = reader.items(frames, "frames", POSE_BYTES, () => reader.pose().origin);
  return length(steps.reduce(add, ZERO)) / frames;
}
