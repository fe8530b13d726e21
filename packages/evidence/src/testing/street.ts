import { type Draft, type Manifest, toCellId, toFrame, toGuid, type WorldEvent } from "@dreamscope/core";
import { openRecording, type Recording, writeRecording } from "@dreamscope/recording";
import { RUNNER } from "./links";

export const PLAYER = toGuid(0x50000001);
export const BYSTANDER = toGuid(0x50000002);
export const CORPSE = toGuid(0x80000001);
const FRAMES = 200;

const placeAt = (x: number) => ({
  cell: toCellId(0xa9b40001),
  x: Math.fround(x),
  y: 7,
  z: Math.fround(94.005),
});

const at = (frame: number, ...drafts: Draft[]): WorldEvent[] =>
  drafts.map((draft) => ({
    ...draft,
    frame: toFrame(frame),
    provenance: draft.type === "queue" ? "modelled" : "recorded",
  }));

/** Three players on a street. The runner goes east at `pace` metres a frame, and a bystander moves before it. */
function streetEvents(pace = 0.1): WorldEvent[] {
  const start = at(
    0,
    { type: "player", guid: PLAYER },
    { type: "identity", guid: PLAYER, name: "Ash" },
    { type: "identity", guid: RUNNER, name: "Ash Runner" },
    { type: "identity", guid: BYSTANDER, name: "+Birch (admin)" },
    {
      type: "inventory",
      generation: 1,
      sequence: 1,
      edge: "Added",
      guid: CORPSE,
      name: "Corpse of +Birch (admin)",
      value: 5,
    },
    { type: "body", guid: PLAYER, place: placeAt(0), cause: "create" },
    { type: "queue", guid: RUNNER, depth: 1, waypoints: [placeAt(0.48)] },
  );
  const frames = Array.from({ length: FRAMES }, (_, frame) =>
    at(
      frame,
      { type: "body", guid: BYSTANDER, place: placeAt(20 - frame / 100), cause: "tick" },
      { type: "body", guid: RUNNER, place: placeAt(frame * pace), cause: "tick", contact: true },
      {
        type: "log",
        tag: "move",
        known: true,
        guid: RUNNER,
        text: "[move] Ash Runner passes Ashby",
        fields: [],
      },
      { type: "log", tag: "auth", known: false, text: "[auth] password=hunter2", fields: [] },
    ),
  );
  return [...start, ...frames.flat()];
}

const MANIFEST: Manifest = {
  title: "Street",
  frameRate: 30,
  frames: FRAMES,
  durationSeconds: FRAMES / 30,
  sources: [],
  options: {},
  assumptions: [],
  warnings: [],
};

export async function street(pace?: number): Promise<Recording> {
  return openRecording(await writeRecording(streetEvents(pace), MANIFEST));
}
