import { type CellId, NO_CELL } from "@dreamscope/core";
import type { Solid } from "@dreamscope/geometry";
import type { ReactElement } from "react";
import { BufferAttribute, BufferGeometry } from "three";
import { AtLandblock } from "../../../scene/meshes/AtLandblock";
import { useDisposable, useTokenColours } from "../../../scene/meshes/resources";
import { edgePositions, solidMesh } from "../../../scene/meshes/solid-mesh";
import { useValue } from "../../../ui/use-value";
import type { StreamedWorld } from "../streamed-world";
import type { WorldMaterials } from "./materials";

const geometryAt = (positions: Float32Array): BufferGeometry =>
  new BufferGeometry().setAttribute("position", new BufferAttribute(positions, 3));

const floorsOf = ({ kind, surfaces }: Solid) =>
  surfaces.filter(
    (surface) => kind === "terrain" || surface.class === "walkable" || surface.class === "steep",
  );

function Floor({ solid, materials }: { solid: Solid; materials: WorldMaterials }): ReactElement {
  const colour = useTokenColours()("accent");
  const fill = useDisposable(() => geometryAt(solidMesh([solid], floorsOf).positions), [solid]);
  const edges = useDisposable(() => geometryAt(edgePositions(floorsOf(solid))), [solid]);
  const isGround = solid.kind === "terrain";
  const { clippingPlanes } = isGround ? materials.ground : materials.rooms;
  const look = {
    color: colour,
    transparent: true,
    depthWrite: false,
    clippingPlanes,
    clipIntersection: true,
  };
  return (
    <AtLandblock cell={solid.cell}>
      <mesh geometry={fill}>
        <meshBasicMaterial {...look} opacity={isGround ? 0.05 : 0.15} />
      </mesh>
      <lineSegments geometry={edges}>
        <lineBasicMaterial {...look} opacity={isGround ? 0.35 : 0.9} />
      </lineSegments>
    </AtLandblock>
  );
}

interface Props {
  readonly cell: CellId;
  readonly world: StreamedWorld;
  readonly materials: WorldMaterials;
}

/** Marks the floor of the cell that the subject's position names. */
export function OwnCell({ cell, world, materials }: Props): ReactElement | null {
  const solid = useValue(world.near.loaded$, () => {
    const { cells = [], terrain = [] } = world.near.newest ?? {};
    return [...cells, ...terrain].find((each) => each.cell === cell);
  });
  return solid && cell !== NO_CELL ? <Floor solid={solid} materials={materials} /> : null;
}
