import type { Draft } from "@dreamscope/core";
import { type FieldReader, type FlaggedFields, Malformed } from "./field-reader";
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

type Key = NonNullable<Draft<"command">["keys"]>[number];

/** By command: its key, and the key that it stands for at a negative speed. */
const KEYS: Readonly<Record<number, readonly [Key, Key]>> = {
  5: ["forward", "backward"],
  6: ["backward", "forward"],
  7: ["forward", "backward"],
  13: ["turn-right", "turn-left"],
  14: ["turn-left", "turn-right"],
  15: ["right", "left"],
  16: ["left", "right"],
};
const RUN_KEY = 2;
const FORWARD = { command: "forward command", speed: "forward speed" };
const SIDESTEP = { command: "sidestep command", speed: "sidestep speed" };
const TURN = { command: "turn command", speed: "turn speed" };
const MOTION_PARTS = [FORWARD, SIDESTEP, TURN];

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

export const readPose = (reader: FieldReader): Pose => ({
  place: reader.origin(),
  rotation: reader.rotation(),
});

export function readPositionPack(reader: FieldReader): PositionPack {
  const flags = reader.bits("flags");
  const place = reader.origin();
  const rotation = reader.rotation(flags >> 3);
  const velocity = flags & PackFlag.Velocity ? reader.vec3("velocity") : undefined;
  if (flags & PackFlag.Placement) reader.u32("placement");
  const grounded = reader.note("grounded", (flags & PackFlag.Grounded) !== 0);
  const stamps = {
    instance: reader.u16("instance stamp"),
    position: reader.u16("position stamp"),
    teleport: reader.u16("teleport stamp"),
    forcePosition: reader.u16("force-position stamp"),
  };
  return { place, rotation, velocity, grounded, stamps };
}

function readActions(reader: FieldReader, count: number): void {
  const commands = reader.list(count, () => {
    const command = reader.u16();
    reader.skip(6);
    return command;
  });
  if (count > 0) reader.note("actions", commands);
}

function readAnimationState(reader: FieldReader, options: number): MotionBody {
  const flags = reader.u32();
  const values = reader.flagged(flags, ANIMATION_STATE);
  readActions(reader, (flags >> 7) & 0x7f);
  reader.align();
  const signed = (part: typeof TURN, signs: typeof TURN_SIGNS): number | undefined => {
    const sign = signs[values.get(part.command) ?? 0];
    return sign && sign * (values.get(part.speed) ?? 1);
  };
  const command = values.get("forward command");
  return {
    kind: "state",
    forward: command === undefined ? "stand" : (FORWARD_COMMANDS[command] ?? "other"),
    forwardCommand: command,
    forwardSpeed: values.get("forward speed"),
    sidestepSpeed: signed(SIDESTEP, SIDESTEP_SIGNS),
    turnSpeed: signed(TURN, TURN_SIGNS),
    stickTo: options & STICKS_TO_OBJECT ? reader.guid("stick to") : undefined,
  };
}

function readMoveTo(reader: FieldReader): Omit<MotionBody, "kind"> {
  const destination = reader.origin("destination cell", "destination origin");
  const options = reader.bits("options");
  const stopDistance = reader.f32("stop distance");
  reader.f32("minimum distance");
  reader.f32("fail distance");
  return {
    destination,
    options,
    stopDistance,
    speed: reader.f32("speed"),
    runThreshold: reader.f32("walk/run threshold"),
    heading: reader.f32("heading"),
    runRate: reader.f32("run rate"),
  };
}

const readTurnTo = (reader: FieldReader): Omit<MotionBody, "kind"> => ({
  options: reader.bits("options"),
  speed: reader.f32("speed"),
  heading: reader.f32("heading"),
});

export function readMotionBody(reader: FieldReader): MotionBody {
  const type = reader.u8("motion type");
  const options = reader.u8();
  reader.u16("stance");
  switch (type) {
    case 0:
      return readAnimationState(reader, options);
    case 6:
      return { kind: "move-to-object", target: reader.guid("target"), ...readMoveTo(reader) };
    case 7:
      return { kind: "move-to-position", ...readMoveTo(reader) };
    case 8: {
      const target = reader.guid("target");
      const heading = reader.f32("heading to target");
      return { kind: "turn-to-object", target, ...readTurnTo(reader), heading };
    }
    case 9:
      return { kind: "turn-to-heading", ...readTurnTo(reader) };
    default:
      throw new Malformed(`motion type ${type} is unknown`);
  }
}

/** From the movement stamp on. */
export function readMovement(reader: FieldReader, instance: number): Movement {
  const stamps = {
    instance,
    movement: reader.u16("movement stamp"),
    serverControl: reader.u16("server-control stamp"),
  };
  const autonomous = reader.note("autonomous", reader.u8() !== 0);
  reader.align();
  return { stamps, motion: Object.assign(readMotionBody(reader), { autonomous }) };
}

const readOwnStamps = (reader: FieldReader): Meaning<"command">["stamps"] => ({
  instance: reader.u16("instance stamp"),
  serverControl: reader.u16("server-control stamp"),
  teleport: reader.u16("teleport stamp"),
  forcePosition: reader.u16("force-position stamp"),
});

export function readOwnPosition(reader: FieldReader, keys?: Key[]): Meaning<"command"> {
  const action = keys ? "move" : "position";
  const { place, rotation } = readPose(reader);
  const stamps = readOwnStamps(reader);
  const contact = reader.u8();
  const grounded = reader.note("grounded", (contact & 0x1) !== 0);
  if (action === "move") reader.note("standing jump", (contact & 0x2) !== 0);
  reader.align();
  return { kind: "command", command: { action, place, rotation, grounded, keys }, stamps };
}

function keysDown(raw: Map<string, number>): Key[] {
  const keys: Key[] = [];
  for (const { command, speed } of MOTION_PARTS) {
    const pair = KEYS[(raw.get(command) ?? 0) & 0xffff];
    if (pair) keys.push(pair[(raw.get(speed) ?? 1) < 0 ? 1 : 0]);
  }
  if (raw.get("hold key") === RUN_KEY) keys.push("run");
  return keys;
}

export function readMoveToState(reader: FieldReader): Meaning<"command"> {
  const flags = reader.u32();
  const keys = keysDown(reader.flagged(flags, RAW_MOTION));
  reader.note("keys", keys.join(" "));
  readActions(reader, flags >>> 11);
  return readOwnPosition(reader, keys);
}

export function readJump(reader: FieldReader): Meaning<"command"> {
  reader.f32("power");
  const velocity = reader.vec3("velocity");
  const command = { action: "jump", velocity, ...readPose(reader) } as const;
  return { kind: "command", command, stamps: readOwnStamps(reader) };
}
