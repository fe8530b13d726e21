import { messageOf } from "@dreamscope/core";
import { type Link, NOTE_LENGTH } from "@dreamscope/evidence";
import { type ReactElement, useEffect, useMemo, useState } from "react";
import { type Session, useSession } from "../../engine/session";
import { pause } from "../../engine/transport";
import { useValue } from "../../engine/use-value";
import { changeView, view$ } from "../../engine/view";
import { Slots } from "../../shell/Slots";
import { Dialog } from "../../ui/Dialog";
import { formatCount } from "../../ui/format";
import type { SharedLink } from "../../worker/services/evidence";
import { isPart } from "../open-link";
import { pins$ } from "../pins";
import { Contents } from "./Contents";
import { DESTINATIONS } from "./destinations";
import { type Draft, firstDraft, isWebUrl, linkFor, rangeOf } from "./draft";
import { FrameFields } from "./FrameFields";
import { LinkResult, type Outcome } from "./LinkResult";
import { PlaceChoice } from "./PlaceChoice";
import { SaveButtons } from "./SaveButtons";
import { SliceOptions } from "./SliceOptions";
import styles from "./share.module.css";

/** Cutting a slice takes a moment, and is not done for each letter of a note. */
const TYPING_MS = 200;

function useOutcome(session: Session, draft: Draft, note: string): Outcome {
  const [made, setMade] = useState<{ of?: object; shared?: SharedLink; trouble?: string }>({});
  const { handle } = session;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a growing recording is still the same run
  const order = useMemo(() => ({ make: () => linkFor(session, draft) }), [handle, draft, note]);
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(() => {
      order.make().then(
        (shared) => wanted && setMade({ of: order, shared }),
        (error) => wanted && setMade({ of: order, trouble: messageOf(error) }),
      );
    }, TYPING_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [order]);
  const fresh = made.of === order;
  return { ...made, fresh, newest: async () => (fresh && made.shared) || order.make() };
}

export default function ShareDialog(): ReactElement {
  const session = useSession();
  const [draft, setDraft] = useState(() => firstDraft(session));
  const [note, setNote] = useState(view$.value.note ?? "");
  const [sent, setSent] = useState<Link>();
  const pinCount = useValue(pins$, (pins) => pins.length);
  const outcome = useOutcome(session, draft, note);
  useEffect(pause, []);

  function change(part: Partial<Draft>): void {
    setSent(undefined);
    // Leave to share unknown lines is given for the lines that were seen.
    setDraft({ ...draft, ...("range" in part && { unknownLines: false }), ...part });
  }

  const part = isPart(session);
  const range = rangeOf(session, draft);
  const { choice, whole } = outcome.shared ?? {};
  const settings = { replaceNames: draft.replaceNames, unknownLines: draft.unknownLines };
  const shared = sent && { link: { ...sent, view: { ...sent.view, note: view$.value.note } }, whole: sent };
  const lacksUrl = !part && draft.place === "url" && !isWebUrl(draft.url);
  const result: Outcome = shared
    ? { shared, fresh: true, newest: async () => shared }
    : lacksUrl
      ? { ...outcome, shared: undefined }
      : outcome;
  const named = async (): Promise<Link> => (await linkFor(session, { ...draft, place: "copy" })).whole;

  return (
    <Dialog title={`Share frame ${formatCount(view$.value.frame)}`} wide>
      <div className={styles.columns}>
        <div className="stack">
          <label className={styles.labelled}>
            <span className="heading">Note for the reader</span>
            <textarea
              className="field"
              rows={2}
              maxLength={NOTE_LENGTH}
              placeholder="What to look at, and why it matters"
              autoFocus
              value={note}
              onChange={({ target }) => {
                setNote(target.value);
                changeView({ note: target.value.trim() || undefined });
              }}
            />
          </label>
          {part ? (
            <p className="muted">
              Only a part of the recording is open, so the link passes on what came with it.
            </p>
          ) : (
            <PlaceChoice draft={draft} change={change} data={whole?.data}>
              {draft.place === "link" && <SliceOptions draft={draft} change={change} choice={choice} />}
              {draft.place === "url" && whole && (
                <Slots of={DESTINATIONS} link={whole} range={range} settings={settings} onShared={setSent} />
              )}
            </PlaceChoice>
          )}
        </div>
        <div className="stack">
          <FrameFields range={range} trimmed={choice?.range} onChange={(next) => change({ range: next })} />
          <Contents {...{ draft, change, range, pinCount }} pinsKept={outcome.shared?.link.pins.length} />
        </div>
      </div>
      <LinkResult {...result} />
      <SaveButtons {...{ named, range, settings }} />
    </Dialog>
  );
}
