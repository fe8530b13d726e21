import { isFiniteVec, offsetBetween, type Place, rotate, type Vec3, vec } from "@dreamscope/core";
import type { Lens } from "../camera/lens";
import type { Batches } from "../gpu/batches";
import { Finish } from "../gpu/shaders";
import { capsule, fan } from "../gpu/shapes";
import { Labels } from "./labels";
import {
  type BodyStyle,
  type Fill,
  type Ink,
  type LabelStyle,
  type MarkStyle,
  type Pen,
  type Stroke,
  shifted,
  type Target,
} from "./pen";
import { Targets } from "./targets";

const FORWARD = vec(0, 1, 0);
const USUAL_BODY = { radius: 0.36, height: 1.8 };
/** In pixels. */
const LEAST_BODY_RADIUS = 3.5;
const ARROW_HEAD = 8;

function circle(centre: Place, radius: number, corners: number): Place[] {
  return Array.from({ length: corners }, (_, index) => {
    const angle = (2 * Math.PI * index) / corners;
    return shifted(centre, radius * Math.cos(angle), radius * Math.sin(angle), 0);
  });
}

const raised = ({ x, y, z }: Vec3, by: number): Vec3 => ({ x, y, z: z + by });

/** The pen of one picture. */
export class Painter implements Pen {
  readonly focus: Place;
  readonly distance: number;
  readonly labels: Labels;
  readonly targets: Targets;

  constructor(
    private readonly batches: Batches,
    readonly lens: Lens,
    private readonly holds: (place: Place) => boolean,
  ) {
    this.focus = lens.focus;
    this.distance = lens.distance;
    this.labels = new Labels(lens);
    this.targets = new Targets(lens);
  }

  shows(place: Place): boolean {
    // The focus need not lie where its cell does, so what is drawn about it is always shown.
    return isFiniteVec(place) && (place.cell === this.focus.cell || this.holds(place));
  }

  sees(place: Place): boolean {
    return this.shows(place) && this.lens.contains(this.lens.toPixel(this.lens.toScene(place)));
  }

  metresPerPixel(place: Place): number {
    return Math.max(this.lens.metresPerPixel(this.lens.toScene(place)), 1e-6);
  }

  line(from: Place, to: Place, stroke: Stroke): void {
    if (!this.shows(from) || !this.shows(to)) return;
    const { lens, batches } = this;
    const finish = stroke.dashed ? Finish.Dashed : Finish.Plain;
    const batch = stroke.onTop ? batches.overlay : batches.lines;
    capsule(batch, lens.toScene(from), lens.toScene(to), stroke, (stroke.width ?? 1.25) / 2, finish);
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
    // Dashes are every other side, so that they keep their places as the camera moves.
    const sides = stroke.dashed
      ? 2 ** Math.round(Math.log2(Math.min(Math.max(pixels * 0.7, 16), 1024)))
      : pixels < 40
        ? 24
        : 160;
    const corners = circle(centre, radius, sides);
    const side = { ...stroke, dashed: false };
    for (let index = 0; index < sides; index += stroke.dashed ? 2 : 1) {
      this.line(corners[index] as Place, corners[(index + 1) % sides] as Place, side);
    }
    if (caption && pixels > 20)
      this.labels.addAlong(corners, caption, { colour: stroke.colour, priority: 20 });
  }

  disc(centre: Place, radius: number, fill: Fill): void {
    this.polygon(circle(centre, radius, radius / this.metresPerPixel(centre) < 20 ? 12 : 80), fill);
  }

  polygon(corners: readonly Place[], fill: Fill): void {
    const points = this.facingPoints(corners, fill.facing);
    if (points) fan((fill.opacity ?? 1) < 1 ? this.batches.veils : this.batches.solids, points, fill);
  }

  sphere(centre: Place, radius: number, ink: Ink): void {
    const point = this.lens.toScene(centre);
    const scale = this.lens.metresPerPixel(point);
    if (!this.shows(centre) || !(scale > 0)) return;
    capsule(this.batches.overlay, point, point, ink, this.lens.outlineOf(point, radius), Finish.Bubble);
  }

  body(feet: Place, style: BodyStyle): number {
    const { lens, batches } = this;
    const base = lens.toScene(feet);
    const scale = lens.metresPerPixel(base);
    const own = style.radius || USUAL_BODY.radius;
    const radius = Math.max(own, LEAST_BODY_RADIUS * scale);
    const height = Math.max((style.height ?? USUAL_BODY.height) * (radius / own), 2 * radius);
    if (!this.shows(feet) || !(scale > 0) || !lens.contains(lens.toPixel(base), (-2 * height) / scale))
      return height;
    const [foot, head, pixels] = [raised(base, radius), raised(base, height - radius), radius / scale];
    if (style.ghost) capsule(batches.overlay, foot, head, style, pixels, Finish.Ghost);
    else capsule(batches.bodies, foot, head, style, pixels, Finish.Body);
    if (style.selected) capsule(batches.overlay, foot, head, { colour: "text" }, pixels + 2.5, Finish.Hollow);
    if (style.rotation) {
      const { x, y } = rotate(style.rotation, FORWARD);
      const reach = radius + Math.max(Math.min(radius * 2.2, 0.9), 8 * scale);
      const at = (ahead: number, right: number): Vec3 =>
        vec(base.x + x * ahead + y * right, base.y + y * ahead - x * right, base.z);
      const ink = { colour: style.colour, opacity: (style.opacity ?? 1) * (style.ghost ? 0.25 : 0.7) };
      fan(batches.veils, [at(0, radius), at(reach, 0), at(0, -radius)], ink);
    }
    return height;
  }

  mark(place: Place, style: MarkStyle): void {
    if (!this.shows(place)) return;
    const point = this.lens.toScene(place);
    capsule(
      this.batches.overlay,
      point,
      point,
      style,
      style.size ?? 3,
      style.hollow ? Finish.Hollow : Finish.Plain,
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
    const points = corners.map((corner) => this.lens.toScene(corner));
    return !facing || this.lens.isFacing(points[0] as Vec3, facing) ? points : undefined;
  }
}
