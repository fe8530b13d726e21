import { type FrameRange, messageOf } from "@dreamscope/core";
import type { Link } from "@dreamscope/evidence";
import type { RangeSettings } from "@dreamscope/workbench";
import { Clapperboard, FileCode, Image, Save } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";
import { useRecording, useStudio } from "../../../bindings/use-studio";
import { isCancellation } from "../../../model/worker-client";
import { saveClip } from "../saving/clip";
import { saveHtml, saveRecording } from "../saving/files";
import { savePicture } from "../saving/picture";
import { isStandalone } from "../standalone";
import styles from "./share.module.css";

interface Props {
  /** Makes the link that names the whole recording. */
  readonly named: () => Promise<Link>;
  readonly range: FrameRange;
  /** Whether the range was chosen, so that the link's pins and notes of other frames are left out. */
  readonly fitted: boolean;
  readonly rangeProblem?: string;
  readonly settings: RangeSettings;
}

export function SaveButtons({ named, range, fitted, rangeProblem, settings }: Props): ReactElement {
  const studio = useStudio();
  const recording = useRecording();
  const [work, setWork] = useState<AbortController>();
  const [progress, setProgress] = useState<number>();
  const [problem, setProblem] = useState<string>();
  useEffect(() => () => work?.abort(), [work]);

  const saves = [
    {
      label: "Picture (PNG)",
      Icon: Image,
      run: () => savePicture(studio, recording, settings),
      anyRange: true,
    },
    {
      label: "Clip (WebM)",
      Icon: Clapperboard,
      run: (signal: AbortSignal) => saveClip(studio, recording, range, settings, signal, setProgress),
    },
    {
      label: "Recording (MCAP)",
      Icon: Save,
      run: (signal: AbortSignal) => saveRecording(studio, recording, range, settings, signal),
    },
    !isStandalone() && {
      label: "Offline page (HTML)",
      Icon: FileCode,
      run: async (signal: AbortSignal) =>
        saveHtml(studio, recording, await named(), range, fitted, settings, signal),
    },
  ].filter((save) => save !== false);

  function start(run: (signal: AbortSignal) => Promise<void>): void {
    if (work) return;
    const controller = new AbortController();
    setWork(controller);
    setProgress(undefined);
    setProblem(undefined);
    run(controller.signal)
      .catch((error) => isCancellation(error) || setProblem(messageOf(error)))
      .finally(() => setWork(undefined));
  }

  return (
    <section className={`${styles.buttons} ${styles.result}`} aria-label="Save">
      <h3 className="heading">Save</h3>
      {saves.map(({ label, Icon, run, anyRange }) => (
        <button
          key={label}
          type="button"
          className="button"
          disabled={rangeProblem !== undefined && !anyRange}
          aria-disabled={work !== undefined}
          onClick={() => start(run)}
        >
          <Icon /> {label}
        </button>
      ))}
      {work && (
        <>
          <progress className="grow" aria-label="Saving" value={progress} />
          <button type="button" className="button" onClick={() => work.abort()}>
            Cancel
          </button>
        </>
      )}
      {problem && (
        <p className="bad" role="alert">
          {problem}
        </p>
      )}
    </section>
  );
}
