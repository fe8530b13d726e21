import type { Entity, Place } from "@dreamscope/core";
import type { View } from "@dreamscope/evidence";
import type { ComponentType } from "react";
import type { Observable } from "rxjs";
import type { Moment } from "../../engine/moment";
import type { Session } from "../../engine/session";
import type { Pen } from "../paint/pen";

/** An entity that has a place at this moment. */
export interface Figure {
  readonly entity: Entity;
  readonly place: Place;
}

/** What there is to paint. Values come from `moment`; `view` has the selection and the settings. */
export interface Stage {
  readonly session: Session;
  readonly moment: Moment;
  readonly view: View;
  /** Those in the space on screen. */
  readonly figures: readonly Figure[];
  readonly selected?: Figure;
  readonly player?: Figure;
  /** The selection, or else the player. */
  readonly subject?: Figure;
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
 * A layer paints the whole of itself each time the scene is drawn, into batches that all layers share.
 * The palette lists the layers, so they are in the first bundle and must not import three.
 */
export interface Layer {
  /** Its key in `view.layers`. */
  readonly id: string;
  readonly label: string;
  /** Whether the recording has anything for it. Without that it has no switch and is not painted. */
  readonly applies?: (session: Session) => boolean;
  /** The scene is drawn when the session, moment, view or theme changes, and when this emits. */
  readonly changes?: Observable<unknown>;
  /** Resolves when all that it paints at this moment has arrived. A snapshot waits for it. */
  readonly ready?: (stage: Stage) => Promise<unknown>;
  readonly paint: (pen: Pen, stage: Stage) => void;
  /** Places that framing keeps in view, for what is selected in this layer. */
  readonly selection?: (stage: Stage) => readonly Place[];
  /** Places to frame when nothing is selected and no entity has a place. */
  readonly extent?: (stage: Stage) => readonly Place[];
  readonly legend?: readonly LegendEntry[];
  /** Shown over the scene, under the switches, while the layer is on. */
  readonly Controls?: ComponentType;
}
