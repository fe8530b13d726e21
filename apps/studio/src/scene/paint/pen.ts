import type { Guid, Place, Rotation, Vec3 } from "@dreamscope/core";

export interface Tint {
  /** A token of tokens.css without its dashes, such as `arm-far`, or `#rrggbb`. */
  readonly colour: string;
  readonly opacity?: number;
}

export interface Stroke extends Tint {
  /** In pixels. */
  readonly width?: number;
  readonly dashed?: boolean;
  /** Drawn over bodies and solid polygons. */
  readonly onTop?: boolean;
}

/** An opacity of 1, the default, hides the lines and polygons behind it. Bodies always show. */
export interface Fill extends Tint {
  /** Left out when this normal points away from the camera, so that a room can be looked into. */
  readonly facing?: Vec3;
}

export interface BodyStyle extends Tint {
  /** Without it, no heading is drawn. */
  readonly rotation?: Rotation;
  readonly radius?: number;
  readonly height?: number;
  /** Its collision spheres in its own frame, drawn in place of the capsule where they are large enough to tell. */
  readonly spheres?: readonly { readonly centre: Vec3; readonly radius: number }[];
  /** A dashed outline. */
  readonly ghost?: boolean;
  /** An outline about it. */
  readonly selected?: boolean;
}

export interface MarkStyle extends Tint {
  /** The radius in pixels. */
  readonly size?: number;
  readonly hollow?: boolean;
}

export interface LabelStyle {
  readonly colour?: string;
  /** Where labels collide the higher stays. Names have 0 to 10, notes on the selection 50, its name 100. */
  readonly priority?: number;
  /** Pixels between the place and the text. */
  readonly gap?: number;
  /** A character or two in a circle: on the place itself if there is room, or beside it with a line. */
  readonly badge?: "on" | "beside";
  /** A character on a swatch before the text. */
  readonly tag?: { readonly glyph: string; readonly token: string };
  /** Tries below the place before above it. */
  readonly below?: boolean;
}

/** Something that the pointer can rest on and click. Points win over polygons, then the nearest wins. */
export interface Target {
  /** The lines of its tooltip; the first is the title. */
  describe(): readonly string[];
  select?(): void;
  /** The entity whose body this is, so that a measurement keeps to it as it moves. */
  readonly guid?: Guid;
  /** Lets a point be dragged, in the plane that faces the camera. */
  readonly drag?: (to: Place) => void;
}

/**
 * Draws in the game's own places, about an origin that moves with the camera. Whatever is in another
 * space than the one on screen, or is not finite, is left out.
 */
export interface Pen {
  /** What the camera looks at, and from how many metres. */
  readonly focus: Place;
  readonly distance: number;
  shows(place: Place): boolean;
  /** Whether the place is in the picture, and how many metres a pixel spans there. */
  sees(place: Place): boolean;
  metresPerPixel(place: Place): number;
  /** Whether a face with this normal, at this place, turns its front to the camera. */
  faces(place: Place, normal: Vec3): boolean;

  line(from: Place, to: Place, stroke: Stroke): void;
  path(places: readonly Place[], stroke: Stroke, closed?: boolean): void;
  arrow(from: Place, to: Place, stroke: Stroke): void;
  /** Level, about the centre. A caption is set where the ring is in view. */
  ring(centre: Place, radius: number, stroke: Stroke, caption?: string): void;
  disc(centre: Place, radius: number, fill: Fill): void;
  /** Convex. */
  polygon(corners: readonly Place[], fill: Fill): void;
  /** See-through, with a firm outline. */
  sphere(centre: Place, radius: number, tint: Tint): void;
  /** A distant body is drawn larger than life. Gives the height in metres that it was drawn with. */
  body(feet: Place, style: BodyStyle): number;
  mark(place: Place, style: MarkStyle): void;
  label(place: Place, text: string, style?: LabelStyle): void;

  /** A point, or an upright of `height` metres on it. */
  target(place: Place, target: Target, height?: number): void;
  targetPolygon(corners: readonly Place[], target: Target, facing?: Vec3): void;
}

/** Unlike core's `movePlace`, this neither rounds to float32 nor changes the cell. */
export const shifted = (place: Place, x: number, y: number, z: number): Place => ({
  cell: place.cell,
  x: place.x + x,
  y: place.y + y,
  z: place.z + z,
});
