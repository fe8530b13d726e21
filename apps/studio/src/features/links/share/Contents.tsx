import type { FrameRange } from "@dreamscope/core";
import type { ReactElement } from "react";
import { useAsk } from "../../../bindings/use-ask";
import { useRecording, useStudio } from "../../../bindings/use-studio";
import { formatCount, plural } from "../../../ui/format";
import { currentLink } from "../current-link";
import { isPart } from "../open-link";
import type { DraftProps } from "./PlaceChoice";
import styles from "./share.module.css";
import { Tick } from "./Tick";

/** The box that lets them in is under the lines, so it cannot be ticked unseen. */
function UnknownLines({ draft, change, range }: DraftProps & { range: FrameRange }): ReactElement | null {
  const lines = useAsk("unknownLines", [range]).data;
  if (!lines?.count) return null;
  return (
    <details className={styles.unknown}>
      <summary className={draft.unknownLines ? "warn" : undefined}>
        {plural(lines.count, "log line")} with unknown tags: {draft.unknownLines ? "included" : "left out"}
      </summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <pre tabIndex={0}>
        {lines.first.join("\n")}
        {lines.count > lines.first.length &&
          `\n… and ${formatCount(lines.count - lines.first.length)} more, not shown`}
      </pre>
      <Tick checked={draft.unknownLines} onChange={(on) => change({ unknownLines: on })}>
        Include them; they hold nothing secret
      </Tick>
    </details>
  );
}

interface Props extends DraftProps {
  readonly range: FrameRange;
  readonly pinCount: number;
  readonly pinsKept?: number;
}

export function Contents({ pinCount, pinsKept = pinCount, ...props }: Props): ReactElement {
  const studio = useStudio();
  const { draft, change } = props;
  const part = isPart(useRecording());
  const notes = currentLink(studio).notes.length;
  return (
    <fieldset className={`stack ${styles.group}`}>
      <legend className="heading">What goes with it</legend>
      <p className={pinCount > 0 ? undefined : "muted"}>
        {pinCount > 0
          ? `${plural(pinsKept, "pinned value")}, recomputed when the link opens.`
          : "No pinned values. Pin one in the inspector, and the reader's studio re-checks it."}
        {pinsKept < pinCount && (
          <span className="warn"> {plural(pinCount - pinsKept, "pin")} with a name left out.</span>
        )}
      </p>
      {notes > 0 && (
        <Tick checked={draft.notes} onChange={(on) => change({ notes: on })}>
          {plural(notes, "note")} from the timeline
        </Tick>
      )}
      {!part && (
        <>
          <Tick checked={draft.replaceNames} onChange={(on) => change({ replaceNames: on })}>
            Replace players' names
          </Tick>
          {draft.replaceNames && (
            <p className="muted">
              In the link and in saved recordings. Pictures, clips and a file that you host show them still.
            </p>
          )}
          <UnknownLines {...props} />
        </>
      )}
    </fieldset>
  );
}
