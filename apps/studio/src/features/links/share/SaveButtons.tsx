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
  readonly settings: RangeSettings;
}

export function SaveButtons({ named, range, settings }: Props): ReactElement {
  const studio = useStudio();
  const recording = useRecording();
  const [work, setWork] = useState<AbortController>();
  const [share, setShare] = useState<number>();
  const [trouble, setTrouble] = useState<string>();
  useEffect(() => () => work?.abort(), [work]);

  const saves = [
    { label: "Picture (PNG)", Icon: Image, run: () => savePicture(studio, recording) },
    {
      label: "Clip (WebM)",
      Icon: Clapperboard,
      run: (signal: AbortSignal) => saveClip(studio, recording, range, signal, setShare),
    },
    {
      label: "Recording (MCAP)",
      Icon: Save,
      run: (signal: AbortSignal) => saveRecording(studio, recording, range, settings, signal),
    },
    !isStandalone() && {
      label: "Offline page (HTML)",
      Icon: FileCode,
      run: async (signal: AbortSignal) => saveHtml(studio, recording, await named(), range, settings, signal),
    },
  ].filter((save) => save !== false);

  function start(run: (signal: AbortSignal) => Promise<void>): void {
    if (work) return;
    const controller = new AbortController();
    setWork(controller);
    setShare(undefined);
    setTrouble(undefined);
    run(controller.signal)
      .catch((error) => isCancellation(error) || setTrouble(messageOf(error)))
      .finally(() => setWork(undefined));
  }

  return (
    <section className={`${styles.buttons} ${styles.result}`} aria-label="Save">
      <h3 className="heading">Save</h3>
      {saves.map(({ label, Icon, run }) => (
        <button
          key={label}
          type="button"
          className="button"
          aria-disabled={work !== undefined}
          onClick={() => start(run)}
        >
          <Icon /> {label}
        </button>
      ))}
      {work && (
        <>
          <progress className="grow" aria-label="Saving" value={share} />
          <button type="button" className="button" onClick={() => work.abort()}>
            Cancel
          </button>
        </>
      )}
      {trouble && (
        <p className="bad" role="alert">
          {trouble}
        </p>
      )}
    </section>
  );
}
