import { z } from "zod";

/** A timed source is cut into frames at this rate, from its first record. */
export const FRAMES_PER_SECOND = 30;

/** The clients whose rules the model and the checks can follow. */
export const CLIENTS = ["openac", "acdream"] as const;

const metres = z.number().nonnegative();
const port = z.int().min(0).max(65535);

/** The settings of the reference model that a what-if can change. Each defaults to acdream's value. */
const modelOptionsSchema = z
  .object({
    farDistance: metres,
    snapDistance: metres,
    leashMode: z.enum(["overwrite", "accumulate"]),
    outdoorLeashStart: metres,
    outdoorLeashMax: metres,
    indoorLeashStart: metres,
    indoorLeashMax: metres,
  })
  .partial();

/** An object dump has no transform: it stands as a cell does, or at a point with a yaw in degrees. */
const objectPlacementSchema = z.union([
  z.object({ object: z.uint32(), asCell: z.uint32() }),
  z.object({ object: z.uint32(), x: z.number(), y: z.number(), z: z.number(), yaw: z.number() }),
]);

export const importOptionsSchema = z
  .object({
    /** Whose rules apply. A client's log decides by itself; without one, and without this, they are acdream's. */
    client: z.enum(CLIENTS),
    /** Whose session to follow, in a capture of several clients. */
    player: z.uint32(),
    model: modelOptionsSchema,
    serverPorts: z.object({ from: port, to: port }),
    placements: z.array(objectPlacementSchema),
    /** For debugger logs: what each of the log's own keys means. */
    keyMeanings: z.record(z.string(), z.string()),
    /** Seconds by which each further timed input, by file name, starts after the first. */
    offsets: z.record(z.string(), z.number()),
  })
  .partial();

const sourceReportSchema = z.object({
  name: z.string(),
  format: z.string(),
  importerVersion: z.int(),
  sha256: z.string(),
  bytes: z.number(),
  records: z.number(),
  messages: z.number().optional(),
  skipped: z.number(),
  /** Further tallies by label, such as what was skipped and why. */
  counts: z.record(z.string(), z.number()),
  /** The first of the records that could not be read. */
  problems: z.array(z.object({ record: z.number(), cause: z.string() })),
});

/** What a recording says about itself. */
export const manifestSchema = z.object({
  title: z.string(),
  /** Null when frames are not evenly spaced in time. */
  frameRate: z.number().positive().nullable(),
  frames: z.int().nonnegative(),
  durationSeconds: z.number().nullable(),
  /** When frame 0 begins by the source's own clock, in seconds since 1970. */
  startTime: z.number().optional(),
  sources: z.array(sourceReportSchema),
  options: importOptionsSchema,
  /** Names the live session that wrote it, from its first event on, so that notes made meanwhile find it again. */
  liveSession: z.string().optional(),
  /** The built-in world that a scenario is played in. It takes the place of the game's data files. */
  world: z.string().optional(),
  /** What modelled values take for granted. */
  assumptions: z.array(z.string()),
  warnings: z.array(z.string()),
  /** One for each client in the input, of which the recording follows one. */
  players: z.array(z.object({ guid: z.uint32(), name: z.string().nullable() })).optional(),
  /** Inputs that were given, and are no part of the recording. */
  leftOut: z.array(z.object({ name: z.string(), reason: z.string() })).optional(),
  /** Set where a client's log and a capture were joined on the packets that both hold. */
  join: z
    .object({
      log: z.string(),
      capture: z.string(),
      /** How much later than the capture the log starts. */
      offsetSeconds: z.number(),
      /** Position packets that both hold, and those that the log has and the running capture lacks. */
      packets: z.int(),
      onlyInLog: z.int(),
      /** Of the packets that both hold: for how many the log gives the client's choice, and the model made the same. */
      compared: z.int(),
      agreed: z.int(),
    })
    .optional(),
  /**
   * Set on a part cut from another recording. The events before `from` only rebuild the world at that frame,
   * and where `partial` is true, whole entities and kinds of event are left out.
   */
  excerpt: z.object({ from: z.int().nonnegative(), partial: z.boolean() }).optional(),
});

export type Client = (typeof CLIENTS)[number];
export type ModelOptions = z.output<typeof modelOptionsSchema>;
export type ObjectPlacement = z.output<typeof objectPlacementSchema>;
export type ImportOptions = z.output<typeof importOptionsSchema>;
export type SourceReport = z.output<typeof sourceReportSchema>;
export type Manifest = z.output<typeof manifestSchema>;

/** Both ends are included. */
export interface FrameRange {
  readonly from: number;
  readonly to: number;
}

export const rangesOverlap = (a: FrameRange, b: FrameRange): boolean => a.from <= b.to && a.to >= b.from;
