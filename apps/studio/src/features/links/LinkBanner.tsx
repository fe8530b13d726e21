import type { PinVerdict } from "@dreamscope/evidence";
import { X } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useFeatureState, useRecording } from "../../bindings/use-studio";
import { formatCount, plural } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { useValue } from "../../ui/use-value";
import styles from "./links.module.css";
import { LinkOpener } from "./open-link";
import { LinkSubject } from "./subject";

const sentence = (text: string): string => `${text.replace(/^the /, "The ")}.`;

function PinTally({ pins }: { pins: readonly PinVerdict[] }): ReactElement {
  const held = pins.filter((pin) => pin.status === "holds").length;
  return (
    <span className={`badge ${held === pins.length ? "good" : "bad"}`}>
      {held} of {pins.length} {pins.length === 1 ? "pin holds" : "pins hold"}
    </span>
  );
}

/** What the link said, and what became of its claims. */
export function LinkBanner(): ReactElement | null {
  const linkSubject = useFeatureState(LinkSubject);
  const opener = useFeatureState(LinkOpener);
  const { handle, manifest, frames } = useRecording();
  const subject = useValue(linkSubject.subject$, (each) => (each?.handle === handle ? each : null));
  const check = subject?.check;
  const said = subject?.opened;
  const problems = useValue(opener.linkProblems$);
  const [dismissed, setDismissed] = useState<unknown>();
  const note = said?.view.note;
  const pins = check?.pins ?? [];
  const unchecked = check ? check.link.pins.length - pins.length : 0;
  const faults = [...problems, ...(check?.faults.map(sentence) ?? [])];
  const lacksWhole = check?.match === "slice" || check?.match === "different";
  if (
    dismissed === (said ?? problems) ||
    !(note || pins.length + unchecked > 0 || faults.length > 0 || lacksWhole)
  )
    return null;
  return (
    <aside className={styles.banner} aria-label="From the link">
      <div className={styles.bannerText}>
        {note && <p className={styles.note}>{note}</p>}
        {faults.map((fault) => (
          <p key={fault} className="bad" role="alert">
            {fault}
          </p>
        ))}
        {unchecked > 0 && (
          <p className="warn">
            {plural(unchecked, "pinned probe was", "pinned probes were")} not checked on opening, since the
            game's data is missing.
          </p>
        )}
        {check?.match === "slice" && (
          <p className="muted">
            Frames {formatCount(manifest.excerpt?.from ?? 0)}–{formatCount(frames - 1)} only, as the sender
            cut them.
          </p>
        )}
      </div>
      {pins.length > 0 && <PinTally pins={pins} />}
      {check?.match === "different" && said?.data.slice && (
        <button type="button" className="button" onClick={() => opener.openOwnSlice()}>
          Open the link's slice
        </button>
      )}
      {lacksWhole && (
        <button type="button" className="button" onClick={() => opener.checkAgainstWhole()}>
          {check.match === "slice" ? "Check against the recording…" : "Try another copy…"}
        </button>
      )}
      <IconButton quiet label="Hide this" onClick={() => setDismissed(said ?? problems)}>
        <X />
      </IconButton>
    </aside>
  );
}
