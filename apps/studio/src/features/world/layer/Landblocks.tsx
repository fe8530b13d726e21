import { type CellId, toCellId, ZERO } from "@dreamscope/core";
import { describeOwner } from "@dreamscope/geometry";
import type { ReactElement } from "react";
import {
  BufferAttribute,
  BufferGeometry,
  type LineBasicMaterial,
  type MeshBasicMaterial,
  type MeshLambertMaterial,
  Vector3,
  type Vector3Like,
} from "three";
import type { PickedPolygon } from "../../../scene/layers/polygon-target";
import { AtLandblock } from "../../../scene/meshes/AtLandblock";
import { targetMesh } from "../../../scene/meshes/pick";
import { useEachPicture } from "../../../scene/meshes/picture";
import { useDisposable } from "../../../scene/meshes/resources";
import type { Target } from "../../../scene/paint/pen";
import type { Indoors, Outdoors, WorldMesh } from "../worker/meshes";
import { keeps, type WorldMaterials } from "./materials";

export const geometryOf = ({ positions, normals, uvs }: WorldMesh): BufferGeometry =>
  new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("normal", new BufferAttribute(normals, 3))
    .setAttribute("uv", new BufferAttribute(uvs, 2));

const roundTarget = ({ owner }: PickedPolygon): Target => ({
  describe: () => ["Cylinder or sphere", `of ${describeOwner(owner)}`, "It has no polygons"],
});

interface SolidsProps {
  readonly cell: CellId;
  readonly mesh: WorldMesh;
  readonly material: MeshLambertMaterial | MeshBasicMaterial;
  readonly inSunlight?: boolean;
  /** A click goes through an opening, and a round shape has no polygon to select. */
  readonly picks?: "polygons" | "rounds" | "nothing";
}

function Solids({ cell, mesh, material, inSunlight, picks = "polygons" }: SolidsProps): ReactElement | null {
  const geometry = useDisposable(() => geometryOf(mesh), [mesh]);
  useEachPicture((picture) => {
    if (picks === "nothing" || mesh.parts.length === 0) return;
    const corner = picture.pen.projection.toScene({ cell, ...ZERO });
    const isDrawn = (point: Vector3Like): boolean => keeps(material, new Vector3().copy(point).add(corner));
    targetMesh(picture, cell, mesh, isDrawn, picks === "rounds" ? roundTarget : undefined);
  });
  if (mesh.parts.length === 0) return null;
  return <mesh geometry={geometry} material={material} castShadow={inSunlight} receiveShadow={inSunlight} />;
}

function Edges({ ends, material }: { ends: Float32Array; material: LineBasicMaterial }): ReactElement | null {
  const geometry = useDisposable(
    () => new BufferGeometry().setAttribute("position", new BufferAttribute(ends, 3)),
    [ends],
  );
  return ends.length > 0 ? <lineSegments geometry={geometry} material={material} /> : null;
}

interface Props {
  readonly id: number;
  readonly materials: WorldMaterials;
}

const cellIn = (landblock: number): CellId => toCellId(landblock * 0x10000 + 1);

export function OutdoorMeshes(props: Props & { outdoors: Outdoors; isNear: boolean }): ReactElement {
  const { id, materials, outdoors, isNear } = props;
  const cell = cellIn(id);
  return (
    <AtLandblock cell={cell}>
      <Solids cell={cell} mesh={outdoors.ground} material={materials.ground} inSunlight />
      <Solids cell={cell} mesh={outdoors.shells} material={materials.shells} inSunlight />
      {isNear && (
        <Solids cell={cell} mesh={outdoors.rounds} material={materials.ground} picks="rounds" inSunlight />
      )}
      {isNear && <Edges ends={outdoors.terrainEdges} material={materials.terrainEdges} />}
    </AtLandblock>
  );
}

export function IndoorMeshes(props: Props & { indoors: Indoors; isDungeon: boolean }): ReactElement {
  const { id, materials, indoors, isDungeon } = props;
  const cell = cellIn(id);
  return (
    <AtLandblock cell={cell}>
      <Solids cell={cell} mesh={indoors.rooms} material={materials.rooms} />
      <Solids cell={cell} mesh={indoors.rounds} material={materials.rooms} picks="rounds" />
      <Solids cell={cell} mesh={indoors.portals} material={materials.portals} picks="nothing" />
      <Edges ends={indoors.edges} material={materials.roomEdges} />
      <Edges ends={indoors.portalEdges} material={materials.portalEdges} />
      {isDungeon && <Edges ends={indoors.edges} material={materials.cutEdges} />}
    </AtLandblock>
  );
}
