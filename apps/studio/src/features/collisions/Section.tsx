// A cut through the body's spheres, as an architect would draw it. In perspective a few centimetres of
// clearance are lost among the building's lines; here they are to scale, and need no camera and no WebGL.

import {
  add,
  cross,
  dot,
  type EventOf,
  formatPolygonId,
  isFiniteVec,
  offsetBetween,
  subtract,
  type Vec3,
  vec,
} from "@dreamscope/core";
import {
  classOf,
  distanceToBounds,
  flawOf,
  likelyBlocker,
  moverSpheres,
  pointInLandblock,
  type Scene,
  sectionDirection,
  sectionOf,
  solidsOf,
  UP,
} from "@dreamscope/geometry";
import type { ReactElement } from "react";
import { formatMetres } from "../../ui/format";
import { classToken, surfacesOf, useGeometry } from "../cells";
import styles from "./collisions.module.css";

const [WIDTH, HEIGHT] = [328, 156];
/** Metres shown above the head and below the feet. */
const MARGIN = 0.5;

interface Cut {
  readonly key: string;
  /** From the feet. */
  readonly ends: readonly Vec3[];
  readonly token: string;
  readonly isPortal?: boolean;
}

function cutsThrough(scene: Scene, { to, walkable }: EventOf<"resolve">, normal: Vec3, reach: number): Cut[] {
  const endsOf = (vertices: readonly Vec3[], feet: Vec3): Vec3[] | undefined =>
    sectionOf(vertices, { normal, d: -dot(normal, feet) })?.map((end) => subtract(end, feet));
  const cuts: Cut[] = solidsOf(scene)
    .filter((solid) => distanceToBounds(solid, to) < reach)
    .flatMap(surfacesOf)
    // Where a floor and the ceiling under it coincide, the floor shows.
    .sort((a, b) => Number(a.class === "walkable") - Number(b.class === "walkable"))
    .flatMap((surface) => {
      const ends = endsOf(surface.vertices, pointInLandblock(surface.owner.cell, to));
      return ends
        ? { key: surface.key, ends, token: classToken(surface.class), isPortal: surface.class === "portal" }
        : [];
    });
  const ends = walkable && !flawOf(walkable) && endsOf(walkable.vertices, to);
  return ends ? [...cuts, { key: "walkable", ends, token: classToken(classOf(walkable.plane)) }] : cuts;
}

export function Section({ resolve }: { resolve: EventOf<"resolve"> }): ReactElement | null {
  const scene = useGeometry();
  const { from, wanted, to, radius, height = 0 } = resolve;
  if (!radius || !Number.isFinite(radius + height) || ![from, wanted, to].every(isFiniteVec)) return null;
  const blocker = likelyBlocker(scene, resolve);
  const assumedHeight = blocker?.leastHeight;
  const tall = Math.max(assumedHeight ?? height, 2 * radius);
  const scale = HEIGHT / (tall + 2 * MARGIN);
  const along = sectionDirection(resolve);
  const cuts = cutsThrough(scene, resolve, cross(along, UP), WIDTH / scale);
  if (cuts.length === 0) return null;
  const pixel = (point: Vec3) => ({
    x: WIDTH / 2 + dot(point, along) * scale,
    y: HEIGHT - (point.z + MARGIN) * scale,
  });
  const points = (ends: readonly Vec3[]): string =>
    ends
      .map(pixel)
      .map(({ x, y }) => `${x},${y}`)
      .join(" ");
  const ink = (token: string): string => `var(--${token})`;

  const fromFeet = (point: Vec3): Vec3 =>
    subtract(point, pointInLandblock(blocker?.surface.owner.cell ?? to.cell, to));
  const touch = blocker && pixel(fromFeet(blocker.point));
  const deepest = blocker && pixel(fromFeet(blocker.deepest));
  const blocking = cuts.find(({ key }) => key === blocker?.surface.key);
  const clearance =
    blocker &&
    assumedHeight === undefined &&
    `${formatMetres(Math.abs(blocker.clearance), 3)} ${blocker.clearance < 0 ? "into" : "short of"} ${formatPolygonId(blocker.surface.id)}`;
  return (
    <svg
      className={styles.section}
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={`Upright section through the body${clearance ? `: it stops ${clearance}` : ""}`}
    >
      {cuts.map(({ key, ends, token, isPortal }) => (
        <polyline
          key={key}
          points={points(ends)}
          stroke={ink(token)}
          strokeWidth={isPortal ? 1 : 2}
          strokeDasharray={isPortal ? "3 3" : undefined}
        />
      ))}
      {blocking && <polyline points={points(blocking.ends)} stroke={ink("bad")} strokeWidth={2.5} />}
      {deepest && (
        <circle
          cx={deepest.x}
          cy={deepest.y}
          r={radius * scale}
          stroke={ink("warn")}
          strokeDasharray="3 3"
          opacity={0.8}
        />
      )}
      {moverSpheres(vec(0, 0, 0), radius, assumedHeight ?? height).map(({ part, centre }) => {
        const isAssumed = part === "head" && assumedHeight !== undefined;
        const colour = ink(part === blocker?.sphere.part ? "bad" : "accent");
        const { x, y } = pixel(centre);
        const caption = pixel(add(centre, vec(0, 0, (part === "head" ? 0.62 : -0.62) * radius)));
        return (
          <g key={part} fill={colour}>
            <circle
              cx={x}
              cy={y}
              r={radius * scale}
              stroke={colour}
              strokeWidth={1.25}
              strokeDasharray={isAssumed ? "3 3" : undefined}
              fillOpacity={0.1}
            />
            <circle cx={x} cy={y} r={1.5} />
            <text {...caption}>{isAssumed ? "head, assumed" : part}</text>
          </g>
        );
      })}
      <polyline
        points={points([offsetBetween(to, from), offsetBetween(to, wanted)])}
        stroke={ink("warn")}
        strokeWidth={1.5}
        strokeDasharray="3 2"
      />
      {touch && (
        <g fill={ink("bad")}>
          <circle cx={touch.x} cy={touch.y} r={2.5} />
          <text x={touch.x} y={Math.max(touch.y - 17, 9)}>
            {clearance}
          </text>
        </g>
      )}
      <path d={`M8,${HEIGHT - 12}v4h${scale / 2}v-4`} stroke={ink("muted")} />
      <text x={8 + scale / 4} y={HEIGHT - 18} fill={ink("muted")}>
        0.5 m
      </text>
    </svg>
  );
}
