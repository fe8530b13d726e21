import { type Vec3, ZERO } from "@dreamscope/core";
import { type ReactElement, useRef } from "react";
import {
  BufferGeometry,
  DoubleSide,
  EllipseCurve,
  type Group,
  type Mesh,
  type MeshBasicMaterial,
  Vector3,
} from "three";
import { useEachPicture } from "../../scene/meshes/picture";
import { useDisposable, useTokenColours } from "../../scene/meshes/resources";
import { readProbes } from "./reading";

/** The probe shows through walls, as bodies do. */
const SEE_THROUGH = { transparent: true, depthTest: false, depthWrite: false, fog: false };
const QUARTER = Math.PI / 2;
/** The sphere's three great circles. */
const CIRCLE_TURNS: [number, number, number][] = [
  [0, 0, 0],
  [QUARTER, 0, 0],
  [0, QUARTER, 0],
];

const fanOf = (corners: readonly Vec3[]): BufferGeometry =>
  new BufferGeometry()
    .setFromPoints(corners.map((corner) => new Vector3().copy(corner)))
    .setIndex(corners.slice(2).flatMap((_, index) => [0, index + 1, index + 2]));

/** The probe's sphere, and the polygon that answers for it. */
export default function ProbeMeshes(): ReactElement {
  const colourOf = useTokenColours();
  const circle = useDisposable(
    () => new BufferGeometry().setFromPoints(new EllipseCurve().getPoints(64)),
    [],
  );
  const [ball, face] = [useRef<Group>(null), useRef<Mesh<BufferGeometry, MeshBasicMaterial>>(null)];
  const shown = useRef<readonly Vec3[]>(undefined);

  useEachPicture(({ pen, context }) => {
    if (!ball.current || !face.current) return;
    const reading = readProbes(context);
    const surface = reading?.focus.nearest?.surface;
    ball.current.visible = reading !== undefined && pen.shows(reading.centre);
    face.current.visible = ball.current.visible && surface !== undefined;
    if (!reading) return;
    ball.current.position.copy(pen.projection.toScene(reading.centre));
    ball.current.scale.setScalar(reading.sphere.radius);
    if (!surface) return;
    face.current.position.copy(pen.projection.toScene({ cell: surface.owner.cell, ...ZERO }));
    face.current.material.color.copy(colourOf(reading.focus.accepted === surface ? "good" : "probe"));
    if (shown.current === surface.vertices) return;
    shown.current = surface.vertices;
    face.current.geometry.dispose();
    face.current.geometry = fanOf(surface.vertices);
  });

  return (
    <>
      <mesh ref={face} visible={false}>
        <meshBasicMaterial {...SEE_THROUGH} side={DoubleSide} forceSinglePass opacity={0.16} />
      </mesh>
      <group ref={ball} visible={false}>
        <mesh>
          <sphereGeometry args={[1, 48, 24]} />
          <meshBasicMaterial {...SEE_THROUGH} color={colourOf("probe")} opacity={0.16} />
        </mesh>
        {CIRCLE_TURNS.map((turn) => (
          <lineLoop key={turn.join()} geometry={circle} rotation={turn}>
            <lineBasicMaterial {...SEE_THROUGH} color={colourOf("probe")} opacity={0.6} />
          </lineLoop>
        ))}
      </group>
    </>
  );
}
