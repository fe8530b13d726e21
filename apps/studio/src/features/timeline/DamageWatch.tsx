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
  useEffect(() => {
    const { queryClient, notices } = studio;
    let wasSettled = false;
    function watch(): void {
      const settled = queryClient.isFetching() === 0;
      if (settled && !wasSettled) pickUpDamage(studio).catch(notices.reportError);
      wasSettled = settled;
    }
    watch();
    return queryClient.getQueryCache().subscribe(({ type }) => {
      if (type === "updated" || type === "removed") watch();
    });
  }, [studio]);
  return null;
}
