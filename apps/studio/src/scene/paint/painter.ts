import { add, isFiniteVec, offsetBetween, type Place, rotate, type Vec3 } from "@dreamscope/core";
import type { Projection } from "../camera/projection";
import type { Batches } from "../gpu/batches";
import { CapsuleStyle } from "../gpu/shaders";
import { capsule, fan } from "../gpu/shapes";
import { Labels } from "./labels";
import { circle, forwardOf, raised, sidesFor, wedge } from "./outlines";
import {
  type BodyStyle,
  type Fill,
  type LabelStyle,
  type MarkStyle,
  type Pen,
  type Stroke,
  shifted,
  type Target,
  type Tint,
} from "./pen";
import { Targets } from "./targets";

const USUAL_BODY = { radius: 0.36, height: 1.8 };
/** In pixels. */
const LEAST_BODY_RADIUS = 3.5;
/** A body this near is see-through, for the sake of what is at its feet. */
const CLOSE_BODY_RADIUS = 22;
const USUAL_WIDTH = 1.25;
const ARROW_HEAD = 8;

const faded = ({ colour, opacity = 1 }: Tint, by: number): Tint => ({ colour, opacity: opacity * by });

/** Each sphere as a capsule of no length. Those off the body's axis cannot be placed without its rotation. */
function ballsOf(
  base: Vec3,
  { spheres, rotation }: BodyStyle,
): (readonly [Vec3, Vec3, number])[] | undefined {
  if (!rotation && spheres?.some(({ centre }) => centre.x !== 0 || centre.y !== 0)) return undefined;
  return spheres?.map(({ centre, radius }) => {
    const point = add(base, rotation ? rotate(rotation, centre) : centre);
    return [point, point, radius];
  });
}

/** The pen of one picture. */
export class Painter implements Pen {
  readonly focus: Place;
  readonly distance: number;
  readonly labels: Labels;
  readonly targets: Targets;

  constructor(
    private readonly batches: Batches,
    readonly projection: Projection,
    private readonly holds: (place: Place) => boolean,
  ) {
    this.focus = projection.focus;
    this.distance = projection.distance;
    this.labels = new Labels(projection);
    this.targets = new Targets(projection);
  }

  shows(place: Place): boolean {
    // The focus need not lie where its cell does, so what is drawn about it is always shown.
    return isFiniteVec(place) && (place.cell === this.focus.cell || this.holds(place));
  }

  sees(place: Place): boolean {
    return (
      this.shows(place) && this.projection.contains(this.projection.toPixel(this.projection.toScene(place)))
    );
  }

  metresPerPixel(place: Place): number {
    return Math.max(this.projection.metresPerPixel(this.projection.toScene(place)), 1e-6);
  }

  faces(place: Place, normal: Vec3): boolean {
    return this.projection.isFacing(this.projection.toScene(place), normal);
  }

  line(from: Place, to: Place, stroke: Stroke): void {
    if (!this.shows(from) || !this.shows(to)) return;
    const { projection, batches } = this;
    const style = stroke.dashed ? CapsuleStyle.Dashed : CapsuleStyle.Plain;
    const batch = stroke.onTop ? batches.overlay : batches.lines;
    capsule(
      batch,
      projection.toScene(from),
      projection.toScene(to),
      stroke,
      (stroke.width ?? USUAL_WIDTH) / 2,
      style,
    );
  }

  path(places: readonly Place[], stroke: Stroke, closed = false): void {
    let last = closed ? places.at(-1) : undefined;
    for (const place of places) {
      if (last) this.line(last, place, stroke);
      last = place;
    }
  }

  arrow(from: Place, to: Place, stroke: Stroke): void {
    this.line(from, to, stroke);
    const { x, y, z } = offsetBetween(to, from);
    const [span, level] = [Math.hypot(x, y, z), Math.hypot(x, y)];
    if (!(span > 0)) return;
    const head = Math.min(ARROW_HEAD * this.metresPerPixel(to), span / 2);
    const base = shifted(to, (x * head) / span, (y * head) / span, (z * head) / span);
    const [east, north] = level > span / 100 ? [-y / level, x / level] : [1, 0];
    const barb = (side: number): Place => shifted(base, east * head * side, north * head * side, 0);
    this.path([barb(-0.5), to, barb(0.5)], { ...stroke, dashed: false });
  }

  ring(centre: Place, radius: number, stroke: Stroke, caption?: string): void {
    if (!this.shows(centre) || !(radius > 0)) return;
    const pixels = radius / this.metresPerPixel(this.focus);
    const corners = circle(this.projection.toScene(centre), radius, sidesFor(pixels, stroke.dashed));
    const batch = stroke.onTop ? this.batches.overlay : this.batches.lines;
    // Dashes are every other side, so that they keep their places as the camera moves.
    for (let index = 0; index < corners.length; index += stroke.dashed ? 2 : 1) {
      const [from, to] = [corners[index] as Vec3, corners[(index + 1) % corners.length] as Vec3];
      capsule(batch, from, to, stroke, (stroke.width ?? USUAL_WIDTH) / 2, CapsuleStyle.Plain);
    }
    if (caption && pixels > 20)
      this.labels.addAlong(corners, caption, { colour: stroke.colour, priority: 20 });
  }

  disc(centre: Place, radius: number, fill: Fill): void {
    const corners = circle(centre, radius, sidesFor(radius / this.metresPerPixel(this.focus)));
    this.polygon(
      corners.map((corner) => ({ ...corner, cell: centre.cell })),
      fill,
    );
  }

  polygon(corners: readonly Place[], fill: Fill): void {
    const points = this.facingPoints(corners, fill.facing);
    if (points) fan((fill.opacity ?? 1) < 1 ? this.batches.translucent : this.batches.solids, points, fill);
  }

  sphere(centre: Place, radius: number, tint: Tint): void {
    const point = this.projection.toScene(centre);
    const scale = this.projection.metresPerPixel(point);
    if (!this.shows(centre) || !(scale > 0)) return;
    capsule(
      this.batches.overlay,
      point,
      point,
      tint,
      this.projection.outlineOf(point, radius),
      CapsuleStyle.Bubble,
    );
  }

  body(feet: Place, style: BodyStyle): number {
    const { projection, batches } = this;
    const base = projection.toScene(feet);
    const scale = projection.metresPerPixel(base);
    const own = style.radius || USUAL_BODY.radius;
    const radius = Math.max(own, LEAST_BODY_RADIUS * scale);
    const height = Math.max((style.height ?? USUAL_BODY.height) * (radius / own), 2 * radius);
    if (
      !this.shows(feet) ||
      !(scale > 0) ||
      !projection.contains(projection.toPixel(base), (-2 * height) / scale)
    )
      return height;
    const spheres = radius === own && ballsOf(base, style);
    // The outline goes under the spheres, so that one's does not cross the other.
    if (spheres)
      for (const [foot, head, metres] of spheres) this.bodyPart(foot, head, metres / scale, style, "lines");
    else this.bodyPart(raised(base, radius), raised(base, height - radius), radius / scale, style, "overlay");
    if (style.rotation) {
      const ahead = forwardOf(style.rotation);
      const reach =
        radius +
        Math.max(Math.min(radius * 1.8, 0.8), 8 * scale) +
        projection.hiddenBehind(base, height - radius, ahead);
      fan(batches.translucent, wedge(base, ahead, reach, radius), faded(style, style.ghost ? 0.2 : 0.55));
    }
    return height;
  }

  private bodyPart(
    foot: Vec3,
    head: Vec3,
    pixels: number,
    style: BodyStyle,
    outline: "lines" | "overlay",
  ): void {
    const { batches } = this;
    if (style.ghost) capsule(batches.overlay, foot, head, style, pixels, CapsuleStyle.Ghost);
    else {
      const tint = pixels > CLOSE_BODY_RADIUS ? faded(style, 0.45) : style;
      capsule(batches.bodies, foot, head, tint, pixels, CapsuleStyle.Body);
    }
    if (!style.selected) return;
    capsule(batches[outline], foot, head, { colour: "text" }, pixels + 2.5, CapsuleStyle.Hollow);
    this.labels.keepClear(foot, head, pixels);
  }

  mark(place: Place, style: MarkStyle): void {
    if (!this.shows(place)) return;
    const point = this.projection.toScene(place);
    capsule(
      this.batches.overlay,
      point,
      point,
      style,
      style.size ?? 3,
      style.hollow ? CapsuleStyle.Hollow : CapsuleStyle.Plain,
    );
  }

  label(place: Place, text: string, style: LabelStyle = {}): void {
    if (this.shows(place)) this.labels.add(place, text, style);
  }

  target(place: Place, target: Target, height = 0): void {
    if (this.shows(place)) this.targets.addPoint(place, target, height);
  }

  targetPolygon(corners: readonly Place[], target: Target, facing?: Vec3): void {
    const points = this.facingPoints(corners, facing);
    if (points) this.targets.addPolygon(points, target);
  }

  private facingPoints(corners: readonly Place[], facing: Vec3 | undefined): Vec3[] | undefined {
    if (corners.length < 3 || !corners.every((corner) => this.shows(corner))) return undefined;
    const points = corners.map((corner) => this.projection.toScene(corner));
    return !facing || this.projection.isFacing(points[0] as Vec3, facing) ? points : undefined;
  }
}
