// What a game message means to a client. A layout reads one of these from its bytes.
import type { Draft, Field, Guid, Place, Rotation, Vec3 } from "@dreamscope/core";
import type { PositionPacket, Stamps } from "@dreamscope/motion";
import type { FieldReader } from "./field-reader";

/** Who sent it. */
export type Direction = "server" | "client";

export interface Pose {
  readonly place: Place;
  readonly rotation: Rotation;
}

export type PositionPack = Omit<PositionPacket, "guid">;

export type MotionBody = Omit<Draft<"motion">, "type" | "guid">;

export interface Movement {
  readonly motion: MotionBody;
  readonly stamps: Record<"instance" | "movement" | "serverControl", number>;
}

export interface PhysicsDescriptor {
  readonly state: number;
  readonly motion: MotionBody | undefined;
  readonly pose: Pose | undefined;
  readonly parent: Guid | undefined;
  readonly setup: number | undefined;
  readonly scale: number | undefined;
  readonly velocity: Vec3 | undefined;
  readonly spin: Vec3 | undefined;
  readonly stamps: Required<Stamps>;
}

export interface Weenie {
  readonly name: string;
  readonly classId: number;
  readonly itemType: number;
  readonly behaviour: number;
  readonly value: number | undefined;
  readonly spell: number | undefined;
  readonly stackSize: number | undefined;
  readonly container: Guid;
  readonly wielder: Guid;
  readonly equipLocation: number;
}

/** Where the player asks for an item to go, or part of a stack. */
export type MoveRequest = Pick<
  Draft<"move">,
  "action" | "container" | "slot" | "equipLocation" | "other" | "amount"
>;

export type Request = Pick<Draft<"request">, "action" | "target" | "spell" | "amount">;

export type Blow = Pick<Draft<"combat">, "damage" | "damageType" | "critical">;

interface Meanings {
  /** `replaces` is set for an UpdateObject. */
  create: { guid: Guid; physics: PhysicsDescriptor; weenie: Weenie; replaces: boolean };
  player: { guid: Guid };
  delete: { guid: Guid; instance: number };
  position: { guid: Guid; pack: PositionPack; movement?: Movement };
  parent: { guid: Guid; parent: Guid; parentInstance: number; position: number };
  pickup: { guid: Guid; instance: number; position: number };
  state: { guid: Guid; state: number; instance: number; stamp: number };
  movement: { guid: Guid; movement: Movement };
  vector: { guid: Guid; velocity: Vec3; spin: Vec3; instance: number; stamp: number };
  appearance: { guid: Guid; instance: number; stamp: number };
  teleport: object;
  remove: { guid: Guid };
  stack: { guid: Guid; stackSize: number; value: number };
  holder: { guid: Guid; role: "container" | "wielder"; holder: Guid };
  equipment: { guid: Guid; equipLocation: number };
  put: { guid: Guid; container: Guid; slot: number };
  wield: { guid: Guid; equipLocation: number };
  dropped: { guid: Guid };
  failed: { guid: Guid; error: number };
  contents: { guid: Guid; items: Guid[] };
  closed: { guid: Guid };
  move: { guid: Guid; request: MoveRequest };
  request: { guid?: Guid; request: Request };
  /** Ends a use, a cast, a purchase or a sale. 0 is success. */
  useDone: { error: number };
  attack: { guid: Guid };
  attacker: { attacker: Guid };
  /** The server names the opponent, and gives no GUID. */
  blow: { outcome: "hit" | "miss" | "hurt" | "evade"; opponent: string; blow: Blow };
  /** The sentence names the victim somewhere, and is never kept. */
  kill: { sentence: string };
  death: { guid?: Guid; by?: Guid };
  health: { guid?: Guid; share?: number; points?: number };
  command: {
    command: Omit<Draft<"command">, "type" | "guid"> & Pose;
    stamps: Record<"instance" | "serverControl" | "teleport" | "forcePosition", number>;
  };
  loaded: object;
  chat: object;
  enter: { guid?: Guid };
  logOff: object;
  booted: object;
  /** Understood, but it changes nothing that is modelled. */
  note: { guid?: Guid };
}

export type MeaningKind = keyof Meanings;
export type Meaning<Kind extends MeaningKind = MeaningKind> = Kind extends MeaningKind
  ? Readonly<{ kind: Kind } & Meanings[Kind]>
  : never;

/** By opcode, or by the inner opcode of a game event or action. */
export type Layouts = Readonly<
  Record<number, readonly [name: string, read: (reader: FieldReader) => Meaning]>
>;

export interface Message {
  readonly direction: Direction;
  /** For a game event or action, its inner opcode. */
  readonly opcode: number;
  readonly outerOpcode?: number;
  readonly name: string;
  readonly size: number;
  /** Game events and actions are numbered in the order sent, which is not always the order of arrival. */
  readonly order?: number;
  /** The head of a game event names the player, whether or not the rest is understood. */
  readonly player?: Guid;
  readonly understood?: { readonly meaning: Meaning; readonly fields: Field[] };
  /** Why its bytes do not follow the layout that is known for it. */
  readonly problem?: string;
}
