import { landblockOf, subtract, ZERO } from "@dreamscope/core";
import { centroidOf, type Solid, solidsOf } from "@dreamscope/geometry";
import { type ReactElement, useMemo, useRef } from "react";
import { type Group, Plane, Vector3 } from "three";
import { useRecording } from "../../../bindings/use-studio";
import { AtLandblock } from "../../../scene/meshes/AtLandblock";
import { targetMesh } from "../../../scene/meshes/pick";
import { useEachPicture } from "../../../scene/meshes/picture";
import { useDisposable, useTokenColours } from "../../../scene/meshes/resources";
import { extentOf } from "../framing";
import { drawnIn } from "./drawn";
import { SeeThroughSolids } from "./see-through";

/** Float32 leaves a floor a hair above or below its round height, and a cut at that height keeps it. */
const SLACK = 0.001;
const NO_CUT = 1e6;

function LandblockDumps({ solids }: { solids: readonly [Solid, ...Solid[]] }): ReactElement {
  const [{ cell }] = solids;
  const colourOf = useTokenColours();
  const drawn = useDisposable(() => new SeeThroughSolids(solids, colourOf), [solids, colourOf]);
  const middle = useMemo(() => ({ ...centroidOf(extentOf(solids)), cell }), [solids, cell]);
  const cut = useMemo(() => new Plane(new Vector3(0, 0, -1), NO_CUT), []);
  const look = useMemo(
    () => ({ vertexColors: true, transparent: true, depthWrite: false, fog: false, clippingPlanes: [cut] }),
    [cut],
  );
  const group = useRef<Group>(null);

  useEachPicture((picture) => {
    const { pen, context } = picture;
    if (!group.current) return;
    group.current.visible = pen.shows(middle);
    if (!group.current.visible) return;
    const height = (context.view.cutaway ?? NO_CUT) + SLACK;
    const corner = pen.projection.toScene({ cell, ...ZERO });
    cut.constant = height + corner.z;
    drawn.fade(subtract(pen.projection.camera.position, corner), subtract(ZERO, corner));
    // A click goes through a shell's walls and roof to the room within.
    targetMesh(
      picture,
      cell,
      drawn.mesh,
      ({ z }, polygon) => z <= height && (!drawn.shells.has(polygon.owner.id) || polygon.class === "ceiling"),
    );
  });

  return (
    <AtLandblock cell={cell}>
      <group ref={group}>
        <mesh geometry={drawn.fills}>
          <meshBasicMaterial {...look} />
        </mesh>
        <lineSegments geometry={drawn.edges}>
          <lineBasicMaterial {...look} />
        </lineSegments>
      </group>
    </AtLandblock>
  );
}

/** The recording's dumps, in two draw calls for each landblock. */
export default function CellMeshes(): ReactElement {
  const scene = drawnIn(useRecording());
  const landblocks = useMemo(() => {
    const byLandblock = new Map<number, [Solid, ...Solid[]]>();
    for (const solid of solidsOf(scene)) {
      const others = byLandblock.get(landblockOf(solid.cell));
      if (others) others.push(solid);
      else byLandblock.set(landblockOf(solid.cell), [solid]);
    }
    return [...byLandblock];
  }, [scene]);
  return (
    <>
      {landblocks.map(([id, solids]) => (
        <LandblockDumps key={id} solids={solids} />
      ))}
    </>
  );
}
