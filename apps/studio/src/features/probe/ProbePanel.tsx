import { formatId } from "@dreamscope/core";
import { recheckQuery, solidsOf } from "@dreamscope/geometry";
import type { ReactElement } from "react";
import { useFeatureState, useMoment, useRecording, useStudio, useView } from "../../bindings/use-studio";
import { formatCount, plural } from "../../ui/format";
import { Placing, useGeometry } from "../cells";
import { useWorldValue, worldOf } from "../world";
import { LoggedQueries } from "./LoggedQueries";
import { ProbeTable } from "./ProbeTable";
import styles from "./probe.module.css";
import { SphereForm } from "./SphereForm";
import { type PlacedSphere, probedSphere, probesOf, sceneFor } from "./sphere";

/** The panel's filter while it shows the client's own queries, so that a link opens on them. */
const LOGGED = "logged";
/** The newest of them: a long run passes through many cells. */
const MOST_QUERIES = 16;

function Answers({ sphere }: { sphere: PlacedSphere | undefined }): ReactElement {
  const placing = useFeatureState(Placing);
  const recording = useRecording();
  const scene = useWorldValue((studio) => sceneFor(studio, recording, sphere));
  const count = solidsOf(scene).length;
  const probes = sphere ? probesOf(scene, sphere) : [];
  const solids = count - scene.terrain.length;
  const probed = probes.filter(({ solid }) => solid.kind !== "terrain").length;
  return (
    <>
      {count === 0 && (
        <p className="empty">
          There is no geometry near the sphere. Add dumps or the game's data in the Cells list.
        </p>
      )}
      {count > 0 && !sphere && (
        <p className="empty">No body is here to take a sphere from. Type a centre, or choose New.</p>
      )}
      {sphere && count > 0 && <ProbeTable probes={probes} sphere={sphere} />}
      {sphere && probed < solids && (
        <p className={`muted ${styles.note}`}>
          These are the nearest {probed} of {formatCount(solids)}.
        </p>
      )}
      {scene.unplaced.map(({ object }) => (
        <p key={object} className={`muted ${styles.note}`}>
          Object {formatId(object)} has no place, so it is not probed.{" "}
          <button type="button" className="link" onClick={() => placing.askForPlacement(object)}>
            Place…
          </button>
        </p>
      ))}
    </>
  );
}

export default function ProbePanel(): ReactElement {
  const studio = useStudio();
  const scene = useGeometry();
  const hasQueries = Boolean(useRecording().directory.types.query);
  const { world } = useMoment((moment) => moment);
  const [probe, entity] = [useView((view) => view.probe), useView((view) => view.entity)];
  const showsLogged = useView((view) => view.filters.probe === LOGGED) && hasQueries;
  // The body's own spheres may arrive after the moment.
  useWorldValue(() => worldOf(studio)?.shapes.loaded$.value);
  const sphere = probedSphere(studio, { probe, entity }, world);
  const queries = [...world.queries.values()]
    .sort((a, b) => b.frame - a.frame)
    .slice(0, MOST_QUERIES)
    .sort((a, b) => (a.cell ?? 0) - (b.cell ?? 0));
  const disagreements = queries.filter((query) =>
    recheckQuery(scene, query)?.rows.some((row) => row.disagrees),
  ).length;
  return (
    <div className={styles.panel}>
      <div className={styles.side}>
        {hasQueries && (
          <button
            type="button"
            className="button"
            aria-pressed={showsLogged}
            onClick={() => studio.view.setFilter("probe", showsLogged ? "" : LOGGED)}
          >
            The client's verdicts
            {disagreements > 0 && (
              <span className="bad">{plural(disagreements, "disagrees", "disagree")}</span>
            )}
          </button>
        )}
        <SphereForm sphere={sphere} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section className={styles.answers} aria-label="Answers" tabIndex={0}>
        {showsLogged ? <LoggedQueries queries={queries} /> : <Answers sphere={sphere} />}
      </section>
    </div>
  );
}
