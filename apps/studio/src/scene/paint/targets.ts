import type { Place, Vec3 } from "@dreamscope/core";
import { MathUtils, Plane, type Ray, Vector3 } from "three";
import type { Pixel, Projection } from "../camera/projection";
import type { Target } from "./pen";

/** How far from a point, in pixels, the pointer still counts as on it. */
const REACH = 9;
/** An upright is as wide as a body: a fifth of its height to each side. */
const WIDTH_SHARE = 0.2;

export interface Hit {
  readonly place: Place;
  /** Absent on the bare ground. */
  readonly target?: Target;
}

/** Where a ray of the scene first meets a mesh. */
type MeshPicker = (ray: Ray) => { readonly point: Vector3; readonly target: Target } | undefined;

function distanceToSegment(pixel: Pixel, a: Pixel, b: Pixel): number {
  const [x, y] = [b.x - a.x, b.y - a.y];
  const share = MathUtils.clamp(((pixel.x - a.x) * x + (pixel.y - a.y) * y) / (x * x + y * y) || 0, 0, 1);
  return Math.hypot(a.x + x * share - pixel.x, a.y + y * share - pixel.y);
}

/** What one picture has under the pointer. Nothing is projected until the pointer asks. */
export class Targets {
  private readonly points: { place: Place; target: Target; height: number }[] = [];
  private readonly polygons: { corners: readonly Vec3[]; target: Target }[] = [];
  private readonly meshes: MeshPicker[] = [];

  constructor(private readonly projection: Projection) {}

  addPoint(place: Place, target: Target, height: number): void {
    this.points.push({ place, target, height });
  }

  addPolygon(corners: readonly Vec3[], target: Target): void {
    this.polygons.push({ corners, target });
  }

  addMesh(pick: MeshPicker): void {
    this.meshes.push(pick);
  }

  /** Failing all else, the level plane at the height `floor`. */
  at(pixel: Pixel, floor: number): Hit | undefined {
    return this.pointAt(pixel) ?? this.polygonAt(pixel) ?? this.groundAt(pixel, floor);
  }

  private pointAt(pixel: Pixel): Hit | undefined {
    const { projection } = this;
    let best: Hit | undefined;
    let least = Infinity;
    for (const point of this.points) {
      const foot = projection.toScene(point.place);
      const [a, b] = [projection.toPixel(foot), projection.toPixel({ ...foot, z: foot.z + point.height })];
      const apart = a && b ? distanceToSegment(pixel, a, b) : Infinity;
      const isFurther = apart >= least && !point.target.drag;
      if (
        isFurther ||
        apart > Math.max(REACH, (point.height * WIDTH_SHARE) / projection.metresPerPixel(foot))
      )
        continue;
      if (point.target.drag) return point;
      // Of two in one spot, the one painted first keeps it: a body before its own marks.
      least = apart - 1;
      best = point;
    }
    return best;
  }

  private polygonAt(pixel: Pixel): Hit | undefined {
    const ray = this.projection.rayThrough(pixel);
    const [a, b, c, met] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
    let best: Hit | undefined;
    let least = Infinity;
    for (const { corners, target } of this.polygons) {
      for (let index = 2; index < corners.length; index++) {
        a.copy(corners[0] as Vec3);
        b.copy(corners[index - 1] as Vec3);
        c.copy(corners[index] as Vec3);
        if (!ray.intersectTriangle(a, b, c, false, met) || met.distanceTo(ray.origin) >= least) continue;
        least = met.distanceTo(ray.origin);
        best = { place: this.projection.toPlace(met), target };
      }
    }
    for (const pick of this.meshes) {
      const hit = pick(ray);
      if (!hit || hit.point.distanceTo(ray.origin) >= least) continue;
      least = hit.point.distanceTo(ray.origin);
      best = { place: this.projection.toPlace(hit.point), target: hit.target };
    }
    return best;
  }

  private groundAt(pixel: Pixel, floor: number): Hit | undefined {
    const ground = new Plane(new Vector3(0, 0, 1), this.projection.focus.z - floor);
    const met = this.projection.rayThrough(pixel).intersectPlane(ground, new Vector3());
    return met ? { place: this.projection.toPlace(met) } : undefined;
  }
}
