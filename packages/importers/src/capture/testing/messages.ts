// Builders of game messages. They share no code with the layouts that read them.
import { Bytes } from "./bytes";

export const PLAYER = 0x5000000a;
export const DRUDGE = 0x80000010;
export const CHEST = 0x7a9b4001;
export const SWORD = 0x80000020;

export interface Spot {
  readonly x?: number;
  readonly y?: number;
  readonly z?: number;
  /** By default, the outdoor cell of landblock 0xA9B4 that holds the point. */
  readonly cell?: number;
}

export interface Stamps {
  readonly instance?: number;
  readonly position?: number;
  readonly teleport?: number;
  readonly force?: number;
}

export const opcode = (value: number): Bytes => new Bytes().u32(value);

function origin({ x = 10, y = 10, z = 0, cell }: Spot): Uint8Array {
  const index = 8 * Math.floor(x / 24) + Math.floor(y / 24) + 1;
  return new Bytes()
    .u32(cell ?? 0xa9b40000 + index)
    .f32(x, y, z)
    .done();
}

/** Facing north. */
export const pose = (spot: Spot): Uint8Array => new Bytes().raw(origin(spot)).f32(1, 0, 0, 0).done();

export interface Creation extends Stamps {
  readonly name?: string;
  readonly at?: Spot;
  readonly itemType?: number;
  readonly behaviour?: number;
  readonly state?: number;
  readonly velocity?: readonly [number, number, number];
  readonly container?: number;
  readonly stackSize?: number;
}

export function create(guid: number, creation: Creation = {}): Bytes {
  const { name = "Drudge", at, itemType = 0x10, behaviour = 0, state = 0x408, velocity } = creation;
  const { container, stackSize, instance = 1, position = 0, teleport = 0, force = 0 } = creation;
  const bytes = opcode(0xf745).u32(guid).u8(0x11, 0, 0, 0);
  bytes.u32((at ? 0x8000 : 0) | (velocity ? 0x4 : 0), state);
  if (at) bytes.raw(pose(at));
  if (velocity) bytes.f32(...velocity);
  bytes.u16(position, 0, 0, 0, teleport, 0, force, 0, instance).align();
  bytes.u32((stackSize ? 0x1000 : 0) | (container ? 0x4000 : 0)).string(name);
  bytes.u16(7, 9).u32(itemType, behaviour).align();
  if (stackSize) bytes.u16(stackSize);
  if (container) bytes.u32(container);
  return bytes.align();
}

export const createItem = (guid: number, container: number, stackSize?: number): Bytes =>
  create(guid, { name: "Arrow", itemType: 0x80, container, stackSize });

export function positionPack(at: Spot, stamps: Stamps & { readonly grounded?: boolean }): Uint8Array {
  const { instance = 1, position = 1, teleport = 0, force = 0, grounded = true } = stamps;
  const flags = 0x70 | (grounded ? 0x4 : 0);
  return new Bytes().u32(flags).raw(origin(at)).f32(1).u16(instance, position, teleport, force).done();
}

export const position = (
  guid: number,
  at: Spot,
  stamps: Stamps & { readonly grounded?: boolean } = {},
): Bytes => opcode(0xf748).u32(guid).raw(positionPack(at, stamps));

/** Command 7 runs, and 3 stands. */
export const movement = (guid: number, command: number, stamp: number): Bytes =>
  opcode(0xf74c).u32(guid).u16(1, stamp, 0).u8(0).align().u8(0, 0).u16(0x3d).u32(0x2).u16(command).align();

export const playerCreate = (guid = PLAYER): Bytes => opcode(0xf746).u32(guid);
export const deleteObject = (guid: number, instance = 1): Bytes =>
  opcode(0xf747).u32(guid).u16(instance).align();
export const pickUp = (guid: number, stamp: number): Bytes => opcode(0xf74a).u32(guid).u16(1, stamp);
export const setState = (guid: number, state: number, stamp: number): Bytes =>
  opcode(0xf74b).u32(guid, state).u16(1, stamp);
export const teleport = (): Bytes => opcode(0xf751).u16(0).align();
export const removeItem = (guid: number): Bytes => opcode(0x24).u32(guid);
export const setStackSize = (guid: number, size: number): Bytes => opcode(0x197).u8(0).u32(guid, size, 0);

export const gameEvent = (type: number, order = 0): Bytes => opcode(0xf7b0).u32(PLAYER, order, type);
export const putEvent = (guid: number, container: number, order = 0): Bytes =>
  gameEvent(0x22, order).u32(guid, container, 0, 0);
export const failedEvent = (guid: number, error: number): Bytes => gameEvent(0xa0).u32(guid, error);
export const contentsEvent = (container: number, items: readonly number[]): Bytes =>
  gameEvent(0x196).u32(container, items.length, ...items.flatMap((item) => [item, 0]));

export const action = (type: number, order = 0): Bytes => opcode(0xf7b1).u32(order, type);
export const loginComplete = (): Bytes => action(0xa1);
export const ownPosition = (at: Spot, order = 0, { teleport = 0, force = 0 }: Stamps = {}): Bytes =>
  action(0xf753, order).raw(pose(at)).u16(1, 0, teleport, force).u8(1).align();
export const requestPut = (guid: number, container: number): Bytes => action(0x19).u32(guid, container, 0);
export const requestMerge = (from: number, to: number, amount: number): Bytes =>
  action(0x54).u32(from, to, amount);
export const requestSplit = (stack: number, amount: number): Bytes =>
  action(0x55).u32(stack, PLAYER, 0, amount);

export const use = (guid: number): Bytes => action(0x36).u32(guid);
export const give = (guid: number, to: number): Bytes => action(0xcd).u32(to, guid, 1);
export const castAt = (guid: number, spell: number): Bytes => action(0x4a).u32(guid, spell);
export const useDone = (error = 0): Bytes => gameEvent(0x1c7).u32(error);
export const closeEvent = (container: number): Bytes => gameEvent(0x52).u32(container);
export const attack = (guid: number): Bytes => action(0x8).u32(guid, 2).f32(0.5);
export const attackedBy = (guid: number): Bytes => opcode(0x2d9).u8(0).u32(11, guid);
export const hitEvent = (name: string, damage: number): Bytes =>
  gameEvent(0x1b1).string(name).u32(4).f64(0.1).u32(damage, 0, 0, 0);
export const hurtEvent = (name: string, damage: number): Bytes =>
  gameEvent(0x1b2).string(name).u32(2).f64(0.1).u32(damage, 3, 1, 0, 0);
export const killEvent = (sentence: string): Bytes => gameEvent(0x1ad).string(sentence);
export const playerKilled = (guid: number, by: number): Bytes => opcode(0x19e).string("Oh no!").u32(guid, by);
