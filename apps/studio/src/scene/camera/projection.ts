// At the world's far edge a float32 cannot hold a millimetre. So the scene's origin is always the camera's target:
// places are taken from it in float64, and only those small differences reach the GPU.
import {
  type CellId,
  LANDBLOCK_SIZE,
  landblockOrigin,
  NO_CELL,
  type Place,
  subtract,
  type Vec3,
} from "@dreamscope/core";
import {
  MathUtils,
  OrthographicCamera,
  PerspectiveCamera,
  Plane,
  type Ray,
  Raycaster,
  Vector2,
  Vector3,
} from "three";

export const FIELD_OF_VIEW = 42;
export const HALF_SLOPE = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));

export interface Shot {
  /** Metres from the world's south-west corner. */
  readonly eye: Vec3;
  readonly target: Vec3;
  /** Straight down with north up, and no perspective. */
  readonly flat: boolean;
}

/** CSS pixels from the top left. */
export interface Pixel {
  readonly x: number;
  readonly y: number;
}

const isSamePoint = (a: Vec3, b: Vec3): boolean => a.x === b.x && a.y === b.y && a.z === b.z;

function cameraFor({ flat }: Shot, eye: Vec3, aspect: number): PerspectiveCamera | OrthographicCamera {
  const distance = Math.hypot(eye.x, eye.y, eye.z);
  const far = Math.max(distance * 50, 1000);
  const half = distance * HALF_SLOPE;
  const camera = flat
    ? new OrthographicCamera(-half * aspect, half * aspect, half, -half, -far, far)
    : new PerspectiveCamera(FIELD_OF_VIEW, aspect, distance / 50, far);
  if (flat) camera.position.set(0, 0, distance);
  else {
    camera.up.set(0, 0, 1);
    camera.position.copy(eye);
    camera.lookAt(0, 0, 0);
  }
  camera.updateMatrixWorld();
  return camera;
}

/** One picture's way from places to the scene, and on to the screen. */
export class Projection {
  readonly camera: PerspectiveCamera | OrthographicCamera;
  readonly focus: Place;
  readonly distance: number;
  private readonly forward: Vector3;
  private readonly projection: readonly number[];

  constructor(
    private readonly shot: Shot,
    /** Any cell of the landblock that a place with no cell is taken to be in. */
    cell: CellId,
    readonly width: number,
    readonly height: number,
  ) {
    this.camera = cameraFor(shot, subtract(shot.eye, shot.target), width / height);
    this.focus = { cell, ...subtract(shot.target, landblockOrigin(cell)) };
    this.distance = this.camera.position.length();
    this.forward = this.camera.getWorldDirection(new Vector3());
    this.projection = this.camera.projectionMatrix.clone().multiply(this.camera.matrixWorldInverse).elements;
  }

  /** Whether a new one with these arguments would be the same. */
  suits({ eye, target, flat }: Shot, cell: CellId, width: number, height: number): boolean {
    const { shot } = this;
    const isSameShot = flat === shot.flat && isSamePoint(eye, shot.eye) && isSamePoint(target, shot.target);
    return isSameShot && cell === this.focus.cell && width === this.width && height === this.height;
  }

  toScene(place: Place): Vec3 {
    const cell = place.cell === NO_CELL ? this.focus.cell : place.cell;
    const { target } = this.shot;
    return {
      x: (cell >>> 24) * LANDBLOCK_SIZE - target.x + place.x,
      y: ((cell >>> 16) & 0xff) * LANDBLOCK_SIZE - target.y + place.y,
      z: place.z - target.z,
    };
  }

  toPlace({ x, y, z }: Vec3): Place {
    const { focus } = this;
    return { cell: focus.cell, x: focus.x + x, y: focus.y + y, z: focus.z + z };
  }

  /** Not positive behind the camera. */
  metresPerPixel({ x, y, z }: Vec3): number {
    const { forward, distance } = this;
    const depth = this.shot.flat ? distance : distance + x * forward.x + y * forward.y + z * forward.z;
    return (2 * depth * HALF_SLOPE) / this.height;
  }

  /** The radius in pixels of a sphere's outline, which from nearby is more than its radius at its centre. */
  outlineOf(centre: Vec3, radius: number): number {
    const nearness = this.shot.flat ? 0 : Math.min(radius / this.camera.position.distanceTo(centre), 0.99);
    return radius / this.metresPerPixel(centre) / Math.sqrt(1 - nearness ** 2);
  }

  /** About how much ground an upright at `foot` hides in a level direction; at most twice its height. */
  hiddenBehind(foot: Vec3, height: number, direction: Vec3): number {
    const { position } = this.camera;
    const [x, y] = [foot.x - position.x, foot.y - position.y];
    const level = Math.sqrt(x * x + y * y);
    const alignment = (x * direction.x + y * direction.y) / level;
    if (this.shot.flat || !(alignment > 0.7)) return 0;
    return height * Math.min(level / Math.abs(position.z - foot.z), 2) * alignment ** 12;
  }

  /** Undefined behind the camera. */
  toPixel(point: Vec3): Pixel | undefined {
    const w = this.projected(point, 3);
    if (!(w > 0)) return undefined;
    return {
      x: ((1 + this.projected(point, 0) / w) * this.width) / 2,
      y: ((1 - this.projected(point, 1) / w) * this.height) / 2,
    };
  }

  /** A negative margin reaches outside the picture. */
  contains(pixel: Pixel | undefined, margin = 0): pixel is Pixel {
    if (!pixel) return false;
    const { x, y } = pixel;
    return x >= margin && y >= margin && x <= this.width - margin && y <= this.height - margin;
  }

  isFacing(point: Vec3, normal: Vec3): boolean {
    return this.shot.flat ? normal.z > -1e-6 : this.camera.position.clone().sub(point).dot(normal) > 0;
  }

  rayThrough({ x, y }: Pixel): Ray {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * x) / this.width - 1, 1 - (2 * y) / this.height), this.camera);
    if (this.shot.flat) caster.ray.origin.z = this.camera.far;
    return caster.ray;
  }

  /** Where the pixel is in the plane through `place` that faces the camera. */
  placeBeside(place: Place, pixel: Pixel): Place | undefined {
    const plane = new Plane().setFromNormalAndCoplanarPoint(
      this.forward,
      new Vector3().copy(this.toScene(place)),
    );
    const met = this.rayThrough(pixel).intersectPlane(plane, new Vector3());
    return met ? this.toPlace(met) : undefined;
  }

  private projected({ x, y, z }: Vec3, row: number): number {
    const m = this.projection;
    return (m[row] ?? 0) * x + (m[row + 4] ?? 0) * y + (m[row + 8] ?? 0) * z + (m[row + 12] ?? 0);
  }
}
