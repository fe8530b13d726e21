import { hasPhysicsFlag, rotationOf } from "@dreamscope/core";
import { type ReactElement, useRef } from "react";
import { type InstancedMesh, Matrix4, Quaternion, Vector3 } from "three";
import { useEachPicture } from "../../../scene/meshes/picture";
import { useDisposable } from "../../../scene/meshes/resources";
import { fixturesIn, MOST_OBSTACLES } from "../shapes";
import type { StreamedWorld } from "../streamed-world";
import type { DrawnShape } from "../worker/meshes";
import { geometryOf } from "./Landblocks";
import type { WorldMaterials } from "./materials";

interface Props {
  readonly shape: DrawnShape;
  readonly materials: WorldMaterials;
  readonly world: StreamedWorld;
}

const [matrix, position, turn, size] = [new Matrix4(), new Vector3(), new Quaternion(), new Vector3(1, 1, 1)];

/** The doors or fixtures of one shape: a draw call for those that collide, and one for those that are ethereal. */
export function Obstacles({ shape, materials, world }: Props): ReactElement {
  const geometry = useDisposable(() => geometryOf(shape.obstacle), [shape]);
  const [solid, ethereal] = [useRef<InstancedMesh>(null), useRef<InstancedMesh>(null)];

  useEachPicture(({ pen, context }) => {
    if (!solid.current || !ethereal.current) return;
    const meshes = [solid.current, ethereal.current];
    for (const mesh of meshes) mesh.count = 0;
    for (const { entity, place } of fixturesIn(pen, context, world).get(shape) ?? []) {
      const mesh = hasPhysicsFlag(entity, "Ethereal") ? ethereal.current : solid.current;
      const { x = 0, y = 0, z = 0, w = 1 } = rotationOf(entity) ?? {};
      position.copy(pen.projection.toScene(place));
      mesh.setMatrixAt(mesh.count++, matrix.compose(position, turn.set(x, y, z, w).normalize(), size));
    }
    for (const mesh of meshes) {
      mesh.visible = mesh.count > 0;
      mesh.instanceMatrix.needsUpdate = true;
    }
  });

  return (
    <>
      <instancedMesh
        ref={solid}
        args={[geometry, materials.obstacles, MOST_OBSTACLES]}
        frustumCulled={false}
      />
      <instancedMesh
        ref={ethereal}
        args={[geometry, materials.ethereal, MOST_OBSTACLES]}
        frustumCulled={false}
      />
    </>
  );
}
