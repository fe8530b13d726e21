import type { Vec3 } from "@dreamscope/core";
import {
  type Color,
  DataTexture,
  LinearFilter,
  LineBasicMaterial,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Plane,
  SRGBColorSpace,
  Vector3,
} from "three";
import { PAINTS } from "../paints";
import { type Cut, FAR } from "./cut";

const WETNESS_ROWS = 128;
/** Halfway from a dry corner to a wet one, which is about where the game's water gets deep. */
const SHORE = 0.5;

function paintTexture(colourOf: (token: string) => Color): DataTexture {
  const texels = new Uint8Array(4 * PAINTS.length * WETNESS_ROWS);
  for (let row = 0; row < WETNESS_ROWS; row++) {
    const depth = (row / (WETNESS_ROWS - 1) - SHORE) / (1 - SHORE);
    const water = colourOf("world-shallows").clone().lerp(colourOf("world-water"), Math.sqrt(depth));
    PAINTS.forEach((token, column) => {
      const hex = (depth > 0 ? water : colourOf(token)).getHex();
      texels.set([hex >> 16, (hex >> 8) & 0xff, hex & 0xff, 0xff], 4 * (row * PAINTS.length + column));
    });
  }
  const texture = new DataTexture(texels, PAINTS.length, WETNESS_ROWS);
  const filters = { magFilter: LinearFilter, minFilter: LinearFilter };
  return Object.assign(texture, filters, { colorSpace: SRGBColorSpace, needsUpdate: true });
}

const plane = (x: number, y: number, z: number): Plane => new Plane(new Vector3(x, y, z), FAR);

/** The materials that all landblocks share, and the planes that cut them. */
export class WorldMaterials {
  readonly ground: MeshLambertMaterial;
  readonly shells: MeshLambertMaterial;
  readonly rooms: MeshLambertMaterial;
  readonly terrainEdges: LineBasicMaterial;
  readonly roomEdges: LineBasicMaterial;
  /** The outline of the rooms that are cut away. */
  readonly cutEdges: LineBasicMaterial;
  readonly portals: MeshBasicMaterial;
  readonly portalEdges: LineBasicMaterial;
  readonly obstacles: MeshLambertMaterial;
  readonly ethereal: MeshLambertMaterial;
  private readonly paints: DataTexture;
  private readonly tops = { ground: plane(0, 0, -1), shells: plane(0, 0, -1), rooms: plane(0, 0, -1) };
  private readonly underCut = plane(0, 0, 1);
  private readonly sides = [plane(-1, 0, 0), plane(0, -1, 0), plane(1, 0, 0), plane(0, 1, 0)] as const;

  constructor(colourOf: (token: string) => Color) {
    this.paints = paintTexture(colourOf);
    // What is cut is behind all five planes at once: above the top, and within the four sides.
    const cut = (kind: keyof WorldMaterials["tops"]) => ({
      clippingPlanes: [this.tops[kind], ...this.sides],
      clipIntersection: true,
      clipShadows: true,
    });
    // Pushed back a little, so that a line or a dump on a polygon shows.
    const solid = { map: this.paints, polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 2 };
    const seeThrough = (token: string, opacity: number) => ({
      color: colourOf(token),
      opacity,
      transparent: true,
      depthWrite: false,
    });
    this.ground = new MeshLambertMaterial({ ...solid, ...cut("ground") });
    this.shells = new MeshLambertMaterial({ ...solid, ...cut("shells") });
    this.rooms = new MeshLambertMaterial({ ...solid, ...cut("rooms") });
    this.terrainEdges = new LineBasicMaterial({ ...seeThrough("world-edge", 0.05), ...cut("ground") });
    this.roomEdges = new LineBasicMaterial({ ...seeThrough("world-edge", 0.28), ...cut("rooms") });
    this.cutEdges = new LineBasicMaterial({
      ...seeThrough("world-edge", 0.08),
      clippingPlanes: [this.underCut],
    });
    this.portals = new MeshBasicMaterial({ ...seeThrough("polygon-portal", 0.1), ...cut("rooms") });
    this.portalEdges = new LineBasicMaterial({ ...seeThrough("polygon-portal", 0.5), ...cut("rooms") });
    this.obstacles = new MeshLambertMaterial({ color: colourOf("world-obstacle") });
    this.ethereal = new MeshLambertMaterial(seeThrough("world-obstacle", 0.3));
  }

  /** `corner` is where the subject's landblock starts in the scene. */
  setCut(cut: Cut, corner: Vec3): void {
    for (const kind of ["ground", "shells", "rooms"] as const)
      this.tops[kind].constant = cut[kind] + corner.z;
    this.underCut.constant = -this.tops.rooms.constant;
    const { min = { x: -FAR, y: -FAR }, max = { x: FAR, y: FAR } } = cut.within ?? {};
    const [west, south, east, north] = this.sides;
    west.constant = min.x + corner.x;
    south.constant = min.y + corner.y;
    east.constant = -(max.x + corner.x);
    north.constant = -(max.y + corner.y);
  }

  dispose(): void {
    for (const part of Object.values(this)) part.dispose?.();
  }
}

/** Whether the material's planes leave a point of the scene. */
export const keeps = ({ clippingPlanes }: MeshLambertMaterial | MeshBasicMaterial, point: Vector3): boolean =>
  clippingPlanes?.some((each) => each.distanceToPoint(point) >= 0) ?? true;
