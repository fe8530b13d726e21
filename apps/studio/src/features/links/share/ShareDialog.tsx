import { messageOf } from "@dreamscope/core";
import { type Link, NOTE_LENGTH } from "@dreamscope/evidence";
import { type ReactElement, useEffect, useMemo, useState } from "react";
import { Dialog } from "../../../bindings/Dialog";
import { Slots } from "../../../bindings/Slots";
import { useFeatureState, useRecording, useStudio } from "../../../bindings/use-studio";
import type { OpenRecording } from "../../../model/recordings";
import { formatCount } from "../../../ui/format";
import { useValue } from "../../../ui/use-value";
import { isPart } from "../open-link";
import { PinStore } from "../pins";
import type { SharedLink } from "../service";
import { Contents } from "./Contents";
import { type Draft, firstDraft, isWebUrl, linkFor, rangeOf } from "./draft";
import { FrameFields } from "./FrameFields";
import { LinkResult, type Outcome } from "./LinkResult";
import { PlaceChoice } from "./PlaceChoice";
import { SaveButtons } from "./SaveButtons";
import { SliceOptions } from "./SliceOptions";
import styles from "./share.module.css";

/** Cutting a slice takes a moment, and is not done for each letter of a note. */
const TYPING_MS = 200;

function useOutcome(recording: OpenRecording, draft: Draft, note: string): Outcome {
  const studio = useStudio();
  const [made, setMade] = useState<{ of?: object; shared?: SharedLink; trouble?: string }>({});
  const { handle } = recording;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a growing recording is still the same run
  const order = useMemo(() => ({ make: () => linkFor(studio, recording, draft) }), [handle, draft, note]);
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
  const studio = useStudio();
  const pinStore = useFeatureState(PinStore);
  const recording = useRecording();
  const [draft, setDraft] = useState(() => firstDraft(studio, recording));
  const [note, setNote] = useState(studio.view$.value.note ?? "");
  const [sent, setSent] = useState<Link>();
  const pinCount = useValue(pinStore.pins$, (pins) => pins.length);
  const outcome = useOutcome(recording, draft, note);
  useEffect(() => studio.player.pause(), [studio]);

  function change(part: Partial<Draft>): void {
    setSent(undefined);
    // Leave to share unknown lines is given for the lines that were seen.
    setDraft({ ...draft, ...("range" in part && { unknownLines: false }), ...part });
  }

  const part = isPart(recording);
  const range = rangeOf(studio, recording, draft);
  const { choice, whole } = outcome.shared ?? {};
  const settings = { replaceNames: draft.replaceNames, unknownLines: draft.unknownLines };
  const shared = sent && {
    link: { ...sent, view: { ...sent.view, note: studio.view$.value.note } },
    whole: sent,
  };
  const lacksUrl = !part && draft.place === "url" && !isWebUrl(draft.url);
  const result: Outcome = shared
    ? { shared, fresh: true, newest: async () => shared }
    : lacksUrl
      ? { ...outcome, shared: undefined }
      : outcome;
  const named = async (): Promise<Link> =>
    (await linkFor(studio, recording, { ...draft, place: "copy" })).whole;

  return (
    <Dialog title={`Share frame ${formatCount(studio.view$.value.frame)}`} wide>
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
                studio.view.change({ note: target.value.trim() || undefined });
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
                <Slots
                  of={studio.contributions.all("shareDestinations")}
                  link={whole}
                  range={range}
                  settings={settings}
                  onShared={setSent}
                />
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
