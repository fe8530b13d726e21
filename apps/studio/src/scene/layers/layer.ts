import type { Entity, Place } from "@dreamscope/core";
import type { View } from "@dreamscope/evidence";
import type { ComponentType } from "react";
import type { Observable } from "rxjs";
import type { Moment } from "../../model/moments";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import type { Pen } from "../paint/pen";

/** An entity that has a place at this moment. */
export interface PlacedEntity {
  readonly entity: Entity;
  readonly place: Place;
}

/** What there is to paint. Values come from `moment`; `view` has the selection and the settings. */
export interface LayerContext {
  readonly studio: Studio;
  readonly recording: OpenRecording;
  readonly moment: Moment;
  readonly view: View;
  /** Those in the space on screen. */
  readonly entities: readonly PlacedEntity[];
  readonly selected?: PlacedEntity;
  readonly player?: PlacedEntity;
  /** The selection, or else the player. */
  readonly subject?: PlacedEntity;
}

export interface LegendEntry {
  readonly label: string;
  /** A token of tokens.css without its dashes, or `#rrggbb`. */
  readonly colour: string;
  readonly shape: "fill" | "line" | "dashed" | "ring" | "body" | "ghost";
  /** A character on the swatch, so that colour is not the only sign. */
  readonly glyph?: string;
}

/**
 * A layer is a fiber component with ordinary meshes, or paints into batches that all layers share, or both. The
 * batches suit crowds, lines of a set width, and labels.
 * The palette lists the layers before the scene has loaded, so `Meshes` is lazy and the rest must not import three.
 */
export interface Layer {
  /** Its key in `view.layers`. */
  readonly id: string;
  readonly label: string;
  /** Whether the recording has anything for it. Without that it has no switch and is not painted. */
  readonly applies?: (recording: OpenRecording) => boolean;
  /** The scene is drawn when the recording, moment, view or theme changes, and when this emits. */
  readonly changes?: Observable<unknown>;
  /** Resolves when all that it paints at this moment has arrived. A snapshot waits for it. */
  readonly ready?: (context: LayerContext) => Promise<unknown>;
  /** Mounted in the fiber root while the layer is on. See `meshes/picture.ts` and `meshes/AtLandblock.tsx`. */
  readonly Meshes?: ComponentType;
  /** Asks for multisampling while it applies. The canvas is then made anew, so that must seldom change. */
  readonly antialias?: boolean;
  /** Paints the whole of the layer, each time that the scene is drawn. */
  readonly paint?: (pen: Pen, context: LayerContext) => void;
  /** Places that framing keeps in view, for what is selected in this layer. */
  readonly selection?: (context: LayerContext) => readonly Place[];
  /** Places to frame when nothing is selected and no entity has a place. */
  readonly extent?: (context: LayerContext) => readonly Place[];
  readonly legend?: readonly LegendEntry[];
  /** Shown over the scene, under the switches, while the layer is on. */
  readonly Controls?: ComponentType;
}

declare module "../../model/contributions" {
  interface ContributionPoints {
    /** In the order of painting. Their switches run the other way, so the most particular come first. */
    layers: Layer;
  }
}
