import { isIndoors, landblockOf } from "@dreamscope/core";
import { groundUnder } from "@dreamscope/geometry";
import type { ReactElement } from "react";
import { useMoment, useStudio, useView } from "../../../bindings/use-studio";
import type { Studio } from "../../../model/studio";
import { subjectPlaceOf } from "../../../scene/layers/subject";
import { plural } from "../../../ui/format";
import { useValue } from "../../../ui/use-value";
import type { StreamedWorld } from "../streamed-world";
import { useWorld, useWorldValue } from "../world-state";

/** In whole metres. From far enough below, the camera is under the ground too, and sees none of it. */
function depthUnderGround({ moment$, view$ }: Studio, world: StreamedWorld): number {
  const place = subjectPlaceOf(moment$.value.world, view$.value.entity);
  if (!place || isIndoors(place.cell)) return 0;
  const terrain = world.near.newest?.terrain.filter(
    ({ cell }) => landblockOf(cell) === landblockOf(place.cell),
  );
  const ground = groundUnder(terrain ?? [], place);
  return ground ? Math.max(0, Math.round(ground.z - ground.waterDepth - place.z)) : 0;
}

function Note({ world }: { world: StreamedWorld }): ReactElement | null {
  const { shell } = useStudio();
  const selected = useView((view) => view.entity);
  const cell = useMoment((moment) => subjectPlaceOf(moment.world, selected)?.cell);
  const depth = useWorldValue((studio) => depthUnderGround(studio, world));
  const loaded = useValue(world.outdoors.loaded$);
  const own = cell === undefined ? undefined : loaded.get(landblockOf(cell));
  const bad = new Set([...loaded.values()].flatMap(({ problems }) => problems)).size;
  const text = [
    depth > 1 && `The body is drawn ${depth} m under the ground`,
    world.basis === "polygons" && "Only the link's own polygons",
    world.basis === "files" && own?.isKnown === false && "The game's data lacks this landblock",
    world.basis === "files" && !own?.isDungeon && "Trees and scattered rocks are missing",
    bad > 0 && `${plural(bad, "record")} could not be read`,
  ].filter(Boolean);
  if (text.length === 0) return null;
  return (
    <button
      type="button"
      className={`button ${bad > 0 || depth > 1 ? "warn" : "muted"}`}
      onClick={() => shell.openDialog("game-data")}
    >
      {text.join(" · ")}
    </button>
  );
}

/** Says what the drawn world leaves out. */
export function WorldNote(): ReactElement | null {
  const world = useWorld();
  return world && <Note world={world} />;
}
