import { type Cursor, type FlaggedFields, Malformed } from "./cursor";
import type { Meaning, MotionBody, Movement, Pose, PositionPack } from "./message";

const PackFlag = { Velocity: 0x1, Placement: 0x2, Grounded: 0x4 } as const;
const STICKS_TO_OBJECT = 0x1;

const FORWARD_COMMANDS: Readonly<Record<number, MotionBody["forward"]>> = {
  3: "stand",
  5: "walk",
  6: "walk-backwards",
  7: "run",
  17: "dead",
};
/** Rightwards and clockwise are positive; any other command moves nothing. */
const SIDESTEP_SIGNS: Readonly<Record<number, number>> = { 15: 1, 16: -1 };
const TURN_SIGNS: Readonly<Record<number, number>> = { 13: 1, 14: -1 };

const ANIMATION_STATE: FlaggedFields = [
  [0x01, "u16", "current stance"],
  [0x02, "u16", "forward command"],
  [0x08, "u16", "sidestep command"],
  [0x20, "u16", "turn command"],
  [0x04, "f32", "forward speed"],
  [0x10, "f32", "sidestep speed"],
  [0x40, "f32", "turn speed"],
];

const RAW_MOTION: FlaggedFields = [
  [0x001, "u32", "hold key"],
  [0x002, "bits", "stance"],
  [0x004, "bits", "forward command"],
  [0x008, "u32", "forward key"],
  [0x010, "f32", "forward speed"],
  [0x020, "bits", "sidestep command"],
  [0x040, "u32", "sidestep key"],
  [0x080, "f32", "sidestep speed"],
  [0x100, "bits", "turn command"],
  [0x200, "u32", "turn key"],
  [0x400, "f32", "turn speed"],
];

export const readPose = (cursor: Cursor): Pose => ({ place: cursor.origin(), rotation: cursor.rotation() });

export function readPositionPack(cursor: Cursor): PositionPack {
  const flags = cursor.bits("flags");
  const place = cursor.origin();
  const rotation = cursor.rotation(flags >> 3);
  const velocity = flags & PackFlag.Velocity ? cursor.vec3("velocity") : undefined;
  if (flags & PackFlag.Placement) cursor.u32("placement");
  const grounded = cursor.note("grounded", (flags & PackFlag.Grounded) !== 0);
  const stamps = {
    instance: cursor.u16("instance stamp"),
    position: cursor.u16("position stamp"),
    teleport: cursor.u16("teleport stamp"),
    forcePosition: cursor.u16("force-position stamp"),
  };
  return { place, rotation, velocity, grounded, stamps };
}

function readActions(cursor: Cursor, count: number): void {
  const commands = cursor.list(count, () => {
    const command = cursor.u16();
    cursor.skip(6);
    return command;
  });
  if (count > 0) cursor.note("actions", commands);
}

function readAnimationState(cursor: Cursor, options: number): MotionBody {
  const flags = cursor.u32();
  const values = cursor.flagged(flags, ANIMATION_STATE);
  readActions(cursor, (flags >> 7) & 0x7f);
  cursor.align();
  const signed = (part: string, signs: typeof TURN_SIGNS): number | undefined => {
    const sign = signs[values.get(`${part} command`) ?? 0];
    return sign && sign * (values.get(`${part} speed`) ?? 1);
  };
  const command = values.get("forward command");
  return {
    kind: "state",
    forward: command === undefined ? "stand" : (FORWARD_COMMANDS[command] ?? "other"),
    forwardSpeed: values.get("forward speed"),
    sidestepSpeed: signed("sidestep", SIDESTEP_SIGNS),
    turnSpeed: signed("turn", TURN_SIGNS),
    stickTo: options & STICKS_TO_OBJECT ? cursor.guid("stick to") : undefined,
  };
}

function readMoveTo(cursor: Cursor): Omit<MotionBody, "kind"> {
  const destination = cursor.origin("destination ");
  const options = cursor.bits("options");
  const stopDistance = cursor.f32("stop distance");
  cursor.f32("minimum distance");
  cursor.f32("fail distance");
  return {
    destination,
    options,
    stopDistance,
    speed: cursor.f32("speed"),
    runThreshold: cursor.f32("walk/run threshold"),
    heading: cursor.f32("heading"),
    runRate: cursor.f32("run rate"),
  };
}

const readTurnTo = (cursor: Cursor): Omit<MotionBody, "kind"> => ({
  options: cursor.bits("options"),
  speed: cursor.f32("speed"),
  heading: cursor.f32("heading"),
});

export function readMotionBody(cursor: Cursor): MotionBody {
  const type = cursor.u8("motion type");
  const options = cursor.u8();
  cursor.u16("stance");
  switch (type) {
    case 0:
      return readAnimationState(cursor, options);
    case 6:
      return { kind: "move-to-object", target: cursor.guid("target"), ...readMoveTo(cursor) };
    case 7:
      return { kind: "move-to-position", ...readMoveTo(cursor) };
    case 8: {
      const target = cursor.guid("target");
      const heading = cursor.f32("heading to target");
      return { kind: "turn-to-object", target, ...readTurnTo(cursor), heading };
    }
    case 9:
      return { kind: "turn-to-heading", ...readTurnTo(cursor) };
    default:
      throw new Malformed(`motion type ${type} is unknown`);
  }
}

/** From the movement stamp on. */
export function readMovement(cursor: Cursor, instance: number): Movement {
  const stamps = {
    instance,
    movement: cursor.u16("movement stamp"),
    serverControl: cursor.u16("server-control stamp"),
  };
  cursor.note("autonomous", cursor.u8() !== 0);
  cursor.align();
  return { stamps, motion: readMotionBody(cursor) };
}

const readOwnStamps = (cursor: Cursor): Meaning<"command">["stamps"] => ({
  instance: cursor.u16("instance stamp"),
  serverControl: cursor.u16("server-control stamp"),
  teleport: cursor.u16("teleport stamp"),
  forcePosition: cursor.u16("force-position stamp"),
});

export function readOwnPosition(cursor: Cursor, action: "position" | "move"): Meaning<"command"> {
  const pose = readPose(cursor);
  const stamps = readOwnStamps(cursor);
  const contact = cursor.u8();
  const grounded = cursor.note("grounded", (contact & 0x1) !== 0);
  if (action === "move") cursor.note("standing jump", (contact & 0x2) !== 0);
  cursor.align();
  return { kind: "command", command: { action, ...pose, grounded }, stamps };
}

export function readMoveToState(cursor: Cursor): Meaning<"command"> {
  const flags = cursor.u32();
  cursor.flagged(flags, RAW_MOTION);
  readActions(cursor, flags >>> 11);
  return readOwnPosition(cursor, "move");
}

export function readJump(cursor: Cursor): Meaning<"command"> {
  cursor.f32("power");
  const velocity = cursor.vec3("velocity");
  const command = { action: "jump", velocity, ...readPose(cursor) } as const;
  return { kind: "command", command, stamps: readOwnStamps(cursor) };
}
