import { Copy, Map as MapIcon } from "lucide-react";
import { lazy, type ReactElement, Suspense } from "react";
import { useRecording, useStudio, useView } from "../../bindings/use-studio";
import type { OpenRecording } from "../../model/recordings";
import { subjectPlaceOf } from "../../scene/layers/subject";
import { IconButton } from "../../ui/IconButton";
import { useWorldValue } from "../world";
import styles from "./map.module.css";
import { copyTeleloc, isCheapToRead, nameOfPlace } from "./places";

const SessionMap = lazy(() => import("./SessionMap"));

/** Its key in `view.layers`. */
export const MAP = "map";

/** A short scenario or a cellar's dumps would only lose a corner of the scene to it. */
export function opensWithMap(recording: OpenRecording): boolean {
  const { manifest, directory } = recording;
  const isSession =
    manifest.sources.length > 0 && Boolean(directory.types.player && directory.types.position);
  return (manifest.world !== undefined || isSession) && isCheapToRead(recording);
}

/** Where the subject is in the game's terms, and the map of the whole session. */
export function MapCard(): ReactElement | null {
  const studio = useStudio();
  const recording = useRecording();
  const selected = useView((view) => view.entity);
  const isOpen = useView((view) => view.layers[MAP] ?? opensWithMap(recording));
  const name = useWorldValue(() => {
    const place = subjectPlaceOf(studio.moment$.value.world, selected);
    return place && nameOfPlace(studio, place);
  });
  if (recording.directory.entities.length === 0) return null;
  return (
    <div className={styles.card} data-covers>
      {isOpen && (
        <Suspense>
          <SessionMap />
        </Suspense>
      )}
      <div className={styles.bar}>
        <span className={`grow ${name ? "" : "muted"}`}>{name ?? "Place unknown"}</span>
        <IconButton
          quiet
          label="Copy as @teleloc"
          disabled={!name}
          onClick={() => copyTeleloc(studio).catch(studio.notices.reportError)}
        >
          <Copy />
        </IconButton>
        <IconButton
          quiet
          label="Map of the session"
          aria-pressed={isOpen}
          onClick={() => studio.view.setLayer(MAP, !isOpen)}
        >
          <MapIcon />
        </IconButton>
      </div>
    </div>
  );
}
