import { landblockOf, NO_CELL, ZERO } from "@dreamscope/core";
import { useThree } from "@react-three/fiber";
import { type ReactElement, useLayoutEffect, useMemo } from "react";
import { Fog } from "three";
import { useMoment, useView } from "../../../bindings/use-studio";
import { subjectPlaceOf } from "../../../scene/layers/subject";
import { useEachPicture } from "../../../scene/meshes/picture";
import { useDisposable, useTokenColours } from "../../../scene/meshes/resources";
import { useValue } from "../../../ui/use-value";
import type { StreamedWorld } from "../streamed-world";
import { useWorld } from "../world-state";
import { cutFor } from "./cut";
import { IndoorMeshes, OutdoorMeshes } from "./Landblocks";
import { WorldMaterials } from "./materials";
import { Obstacles } from "./Obstacles";
import { OwnCell } from "./OwnCell";
import { Sunlight } from "./Sunlight";
import { reachAt } from "./streaming";

/** The nearest landblocks have their diagonals and their round obstacles. */
const NEAR_LANDBLOCKS = 9;
/** A dungeon's further storeys fade sooner than a landscape. */
const DUNGEON_SIGHT = 60;

function Landscape({ world }: { world: StreamedWorld }): ReactElement {
  const scene = useThree((state) => state.scene);
  const colourOf = useTokenColours();
  const materials = useDisposable(() => new WorldMaterials(colourOf), [colourOf]);
  const [outdoors, indoors] = [useValue(world.outdoors.loaded$), useValue(world.indoors.loaded$)];
  const shapes = useValue(world.shapes.loaded$);
  const selected = useView((view) => view.entity);
  const cell = useMoment((moment) => subjectPlaceOf(moment.world, selected)?.cell ?? NO_CELL);
  const casters = useMemo(() => [outdoors, materials], [outdoors, materials]);
  const fog = useMemo(() => new Fog(colourOf("ground")), [colourOf]);

  useLayoutEffect(() => {
    scene.fog = fog;
    return () => {
      scene.fog = null;
    };
  }, [scene, fog]);

  useEachPicture(({ pen, context }) => {
    const own = landblockOf(pen.focus.cell);
    const cut = cutFor(context, indoors.get(own)?.buildings ?? []);
    materials.setCut(cut, pen.projection.toScene({ cell: pen.focus.cell, ...ZERO }));
    const sight = outdoors.get(own)?.isDungeon ? DUNGEON_SIGHT + 2 * pen.distance : reachAt(pen.distance);
    fog.near = pen.distance + 0.1 * sight;
    fog.far = pen.distance + sight;
  });

  return (
    <>
      <Sunlight casters={casters} />
      {[...outdoors].map(([id, meshes], index) => (
        <OutdoorMeshes key={id} {...{ id, materials }} outdoors={meshes} isNear={index < NEAR_LANDBLOCKS} />
      ))}
      {[...indoors].map(([id, meshes]) => (
        <IndoorMeshes
          key={id}
          {...{ id, materials }}
          indoors={meshes}
          isDungeon={outdoors.get(id)?.isDungeon ?? false}
        />
      ))}
      {[...shapes].map(
        ([key, shape]) =>
          shape &&
          shape.obstacle.parts.length > 0 && <Obstacles key={key} {...{ shape, materials, world }} />,
      )}
      <OwnCell {...{ cell, world, materials }} />
    </>
  );
}

export default function WorldMeshes(): ReactElement | null {
  const world = useWorld();
  return world && <Landscape key={world.revision} world={world} />;
}
