import { landblockOf } from "@dreamscope/core";
import type { ReactElement } from "react";
import { useMoment, useStudio, useView } from "../../../bindings/use-studio";
import { subjectPlaceOf } from "../../../scene/layers/subject";
import { plural } from "../../../ui/format";
import { useValue } from "../../../ui/use-value";
import type { StreamedWorld } from "../streamed-world";
import { useWorld } from "../world-state";

function Note({ world }: { world: StreamedWorld }): ReactElement | null {
  const { shell } = useStudio();
  const selected = useView((view) => view.entity);
  const cell = useMoment((moment) => subjectPlaceOf(moment.world, selected)?.cell);
  const loaded = useValue(world.outdoors.loaded$);
  const own = cell === undefined ? undefined : loaded.get(landblockOf(cell));
  const bad = new Set([...loaded.values()].flatMap(({ problems }) => problems)).size;
  const text = [
    world.basis === "polygons" && "Only the link's own polygons",
    world.basis === "files" && own?.isKnown === false && "The game's data lacks this landblock",
    world.basis === "files" && !own?.isDungeon && "Trees and scattered rocks are missing",
    bad > 0 && `${plural(bad, "record")} could not be read`,
  ].filter(Boolean);
  if (text.length === 0) return null;
  return (
    <button
      type="button"
      className={`button ${bad > 0 ? "warn" : "muted"}`}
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
