import { type Place, worldPoint } from "@dreamscope/core";
import type { Area, Leg, PathPoint } from "./path";

export const [WIDTH, HEIGHT] = [216, 132];
const PADDING = 8;
/** Room for a tile's name. */
const TITLE = 12;
/** Standing still would otherwise fill a tile. */
const LEAST_METRES = 24;

export interface Pixel {
  readonly x: number;
  readonly y: number;
}

export interface Tile extends Pixel {
  readonly area: Area;
  readonly width: number;
  readonly height: number;
  readonly metresAcross: number;
  toPixel(place: Place): Pixel;
}

/** A tile for each area, with north up. */
export function layOut(areas: readonly Area[]): Tile[] {
  const columns = Math.ceil(Math.sqrt(areas.length));
  const [width, height] = [WIDTH / columns, HEIGHT / Math.ceil(areas.length / columns)];
  const padding = Math.min(PADDING, width / 8);
  const title = height > 3 * TITLE ? TITLE : 0;
  return areas.map((area, index) => {
    const { west, east, south, north } = area.bounds;
    const [x, y] = [(index % columns) * width, Math.floor(index / columns) * height];
    const scale = Math.min(
      (width - 2 * padding) / Math.max(east - west, LEAST_METRES),
      (height - 2 * padding - title) / Math.max(north - south, LEAST_METRES),
    );
    const toPixel = (place: Place): Pixel => ({
      x: x + width / 2 + (worldPoint(place).x - (west + east) / 2) * scale,
      y: y + (height + title) / 2 - (worldPoint(place).y - (south + north) / 2) * scale,
    });
    return { area, x, y, width, height, metresAcross: width / scale, toPixel };
  });
}

export interface DrawnLeg {
  readonly teleported: boolean;
  readonly points: readonly (PathPoint & Pixel)[];
}

/** In order of time. */
export const drawLegs = (legs: readonly Leg[], tiles: readonly Tile[]): DrawnLeg[] =>
  legs.flatMap((leg) => {
    const tile = tiles.find(({ area }) => area.legs.includes(leg));
    return tile
      ? { ...leg, points: leg.points.map((point) => ({ ...point, ...tile.toPixel(point.place) })) }
      : [];
  });

/** The last point that was reached by the frame. */
export const pointAt = (legs: readonly DrawnLeg[], frame: number): (PathPoint & Pixel) | undefined =>
  legs
    .findLast(({ points }) => (points[0]?.frame ?? 0) <= frame)
    ?.points.findLast((each) => each.frame <= frame);
