import { lazy } from "react";
import type { Studio } from "../../../model/studio";
import type { Layer } from "../../../scene/layers/layer";
import { mayHaveWorld, worldChanges, worldOf } from "../world-state";
import { streamAbout } from "./streaming";
import { WorldNote } from "./WorldNote";

export const worldLayer = (studio: Studio): Layer => ({
  id: "world",
  label: "World",
  applies: () => mayHaveWorld(studio),
  changes: worldChanges(studio),
  ready: async () => worldOf(studio)?.ready(),
  Meshes: lazy(() => import("./WorldMeshes")),
  antialias: true,
  paint(pen) {
    const world = worldOf(studio);
    if (world) streamAbout(pen, world);
  },
  legend: [
    { label: "Walkable ground", colour: "world-terrain-walkable", shape: "fill" },
    { label: "Ground too steep to stand on", colour: "world-terrain-steep", shape: "fill" },
    { label: "Water", colour: "world-water", shape: "fill" },
    { label: "A walkable face of an object or a room", colour: "world-object-walkable", shape: "fill" },
    { label: "A steep face", colour: "world-object-steep", shape: "fill" },
    { label: "A wall", colour: "world-object-wall", shape: "fill" },
    { label: "A door or fixture at rest; faint while ethereal", colour: "world-obstacle", shape: "fill" },
    { label: "The cell that the body's position names", colour: "accent", shape: "line" },
  ],
  Controls: WorldNote,
});
