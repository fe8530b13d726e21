export const PhysicsState = {
  Static: 0x1,
  Ethereal: 0x4,
  ReportCollisions: 0x8,
  IgnoreCollisions: 0x10,
  NoDraw: 0x20,
  Missile: 0x40,
  Pushable: 0x80,
  AlignPath: 0x100,
  PathClipped: 0x200,
  Gravity: 0x400,
  Lighting: 0x800,
  ParticleEmitter: 0x1000,
  Hidden: 0x4000,
  ScriptedCollision: 0x8000,
  HasPhysicsBsp: 0x10000,
  Inelastic: 0x20000,
  HasDefaultAnim: 0x40000,
  HasDefaultScript: 0x80000,
  Cloaked: 0x100000,
  ReportAsEnvironment: 0x200000,
  EdgeSlide: 0x400000,
  Sledding: 0x800000,
  Frozen: 0x1000000,
} as const;

/** What a create says an object is. */
export const Behaviour = { FixedInPlace: 0x4, Player: 0x8, Door: 0x1000, Corpse: 0x2000 } as const;

/** A door or a chest is open while it is on. */
export const MotionCommand = { On: 0x0b, Off: 0x0c, Dead: 0x11 } as const;

export const TransientState = {
  Contact: 0x1,
  OnWalkable: 0x2,
  Sliding: 0x4,
  WaterContact: 0x8,
  StationaryFall: 0x10,
  StationaryStop: 0x20,
  StationaryStuck: 0x40,
  Active: 0x80,
  CheckEthereal: 0x100,
} as const;

export const PlacementFlag = {
  Placement: 0x1,
  Teleport: 0x2,
  Restore: 0x4,
  Slide: 0x10,
  DoNotCreateCells: 0x20,
  Scatter: 0x100,
  RandomScatter: 0x200,
  Line: 0x400,
  SendPositionEvent: 0x1000,
  ForceIntoCell: 0x8000,
} as const;

export const MoverFlag = {
  Contact: 0x1,
  OnWalkable: 0x2,
  IsViewer: 0x4,
  PathClipped: 0x8,
  FreeRotate: 0x10,
  PerfectClip: 0x40,
  IsImpenetrable: 0x80,
  IsPlayer: 0x100,
  EdgeSlide: 0x200,
  IgnoreCreatures: 0x400,
  IsPK: 0x800,
  IsPKLite: 0x1000,
  CanBypassMoveRestrictions: 0x2000,
} as const;

/** The names of the set bits; bits without a name follow as one hex number. */
export function flagNames(bits: number, names: Readonly<Record<string, number>>): string[] {
  const known = Object.entries(names).filter(([, bit]) => (bits & bit) !== 0);
  const rest = known.reduce((left, [, bit]) => left & ~bit, bits) >>> 0;
  return [...known.map(([name]) => name), ...(rest === 0 ? [] : [`0x${rest.toString(16).toUpperCase()}`])];
}
