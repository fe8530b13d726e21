import type { FrameRange } from "@dreamscope/core";
import type { RangeSettings } from "@dreamscope/workbench";
import type { ReactElement } from "react";
import { useAsk } from "../../../bindings/use-ask";
import { useRecording, useStudio } from "../../../bindings/use-studio";
import { formatCount, plural } from "../../../ui/format";
import { useWorld } from "../../world";
import { currentLink } from "../current-link";
import { isPart } from "../open-link";
import { fileNamesOnScreen } from "./draft";
import type { DraftProps } from "./PlaceChoice";
import styles from "./share.module.css";
import { Tick } from "./Tick";

/** The box that lets them in is under the lines, so it cannot be ticked unseen. */
function UnknownLines({ draft, change, range }: DraftProps & { range: FrameRange }): ReactElement | null {
  const { data: lines, isPlaceholderData } = useAsk("unknownLines", [range]);
  if (!lines?.count) return null;
  return (
    <details className={styles.unknown}>
      <summary className={draft.unknownLines ? "warn" : undefined}>
        {lines.count === 1 ? "1 line or comment" : `${formatCount(lines.count)} lines or comments`} not
        understood: {draft.unknownLines ? "included" : "left out"}
      </summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <pre tabIndex={0} aria-busy={isPlaceholderData}>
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

/** A folder of dumps can have thousands. */
const MOST_NAMES = 4;

function FileNames({
  included,
  change,
}: { included: boolean } & Pick<DraftProps, "change">): ReactElement | null {
  const names = fileNamesOnScreen(useStudio(), useRecording());
  if (names.length === 0) return null;
  return (
    <div>
      <Tick checked={included} onChange={(on) => change({ fileNames: on })}>
        Include the files' names
      </Tick>
      {names.length <= MOST_NAMES ? (
        <p className={`mono muted ${styles.names}`}>{names.join(", ")}</p>
      ) : (
        <details className={`${styles.unknown} ${styles.names}`}>
          <summary>
            {names[0]} and {formatCount(names.length - 1)} more
          </summary>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <pre tabIndex={0}>{names.join("\n")}</pre>
        </details>
      )}
    </div>
  );
}

function GamePolygons({ draft, change }: DraftProps): ReactElement | null {
  if (useWorld()?.basis !== "files") return null;
  return (
    <div>
      <Tick checked={draft.embedPolygons ?? false} onChange={(on) => change({ embedPolygons: on })}>
        Include the game's polygons about the subject
      </Tick>
      <p className={`muted ${styles.names}`}>
        {draft.embedPolygons
          ? "A reader without the game's files sees those few, and re-checks a pinned probe on them."
          : "The link names only the versions of the game's files."}
      </p>
    </div>
  );
}

interface Props extends DraftProps {
  readonly range: FrameRange;
  readonly settings: RangeSettings;
  readonly pinCount: number;
  readonly pinsKept?: number;
  readonly pinsWithNames?: number;
  readonly queryKept: boolean;
}

export function Contents({
  settings,
  queryKept,
  pinCount,
  pinsKept = pinCount,
  pinsWithNames = 0,
  ...props
}: Props): ReactElement {
  const studio = useStudio();
  const { draft, change } = props;
  const part = isPart(useRecording());
  const { notes, query } = currentLink(studio);
  return (
    <fieldset className={`stack ${styles.group}`}>
      <legend className="heading">What goes with it</legend>
      <p className={pinCount > 0 ? undefined : "muted"}>
        {pinCount > 0
          ? `${plural(pinsKept, "pinned value")}, recomputed when the link opens.`
          : "No pinned values. Pin one in the inspector, and the reader's studio re-checks it."}
        {pinsWithNames > 0 && (
          <span className="warn"> {plural(pinsWithNames, "pin")} with a name left out.</span>
        )}
      </p>
      {notes.length > 0 && (
        <Tick checked={draft.notes} onChange={(on) => change({ notes: on })}>
          {plural(notes.length, "note")} from the timeline
        </Tick>
      )}
      {query && (
        <Tick checked={draft.query} onChange={(on) => change({ query: on })}>
          The query{query.result && ` and its first ${plural(query.result.rows.length, "row")}, of any frame`}
        </Tick>
      )}
      {query && draft.query && !queryKept && <p className="warn">The query holds a name, and is left out.</p>}
      {!part && (
        <>
          <Tick checked={draft.replaceNames} onChange={(on) => change({ replaceNames: on })}>
            Replace players' names
          </Tick>
          {draft.replaceNames && (
            <p className="muted">
              In the link and in saved recordings. Pictures, clips and a file that you host still show them.
            </p>
          )}
          <FileNames included={!settings.hideFileNames} change={change} />
          <GamePolygons draft={draft} change={change} />
          <UnknownLines {...props} />
        </>
      )}
    </fieldset>
  );
}
