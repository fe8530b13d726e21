import { TriangleAlert, X } from "lucide-react";
import type { ReactElement } from "react";
import { BehaviorSubject } from "rxjs";
import { Slots } from "../../bindings/Slots";
import { useRecording, useRecordingState, useStudio } from "../../bindings/use-studio";
import { FeatureState } from "../../model/feature";
import type { OpenRecording } from "../../model/recordings";
import { plural } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { useValue } from "../../ui/use-value";
import { warningsOf } from "./open";
import styles from "./opening.module.css";

class BannerState extends FeatureState {
  readonly dismissed$ = new BehaviorSubject(false);
}

function messageFor(recording: OpenRecording): string | undefined {
  const [first, ...others] = recording.manifest.leftOut ?? [];
  // A log of a client whose variables were not set opens, and shows no creature.
  if (!first) return warningsOf(recording).find((warning) => warning.includes("OPENAC_POSITION_LOG"));
  return others.length === 0
    ? `Left out ${first.name}: ${first.reason}`
    : `Left out ${plural(others.length + 1, "file")}. The first, ${first.name}: ${first.reason}`;
}

/** Stays on screen, as the recording would otherwise pass for all that was given. */
export function LeftOutBanner(): ReactElement | null {
  const studio = useStudio();
  const { dismissed$ } = useRecordingState(BannerState);
  const message = messageFor(useRecording());
  if (useValue(dismissed$) || message === undefined) return null;
  return (
    <section className={`row ${styles.strip} ${styles.leftOut}`} aria-label="Not in this recording">
      <TriangleAlert className="warn" />
      <span className="grow">{message}</span>
      <Slots of={studio.contributions.all("leftOutActions")} />
      <button type="button" className="button" onClick={() => studio.shell.openDialog("report")}>
        Import report
      </button>
      <IconButton quiet label="Hide this warning" onClick={() => dismissed$.next(true)}>
        <X />
      </IconButton>
    </section>
  );
}
