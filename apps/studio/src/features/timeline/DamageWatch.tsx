import { useIsFetching } from "@tanstack/react-query";
import { useEffect } from "react";
import { useStudio } from "../../bindings/use-studio";
import type { Studio } from "../../model/studio";

async function pickUpDamage(studio: Studio): Promise<void> {
  const recording = studio.recording$.value;
  if (recording && (await studio.worker.ask(recording, "gapCount")) !== recording.gaps.length)
    await studio.recordings.refresh();
}

/** Drawing a lane or a plot can find damage that the playhead has not reached. It must not look like an idle stretch. */
export function DamageWatch(): null {
  const studio = useStudio();
  const settled = useIsFetching() === 0;
  useEffect(() => {
    if (settled) pickUpDamage(studio).catch(studio.notices.reportError);
  }, [settled, studio]);
  return null;
}
