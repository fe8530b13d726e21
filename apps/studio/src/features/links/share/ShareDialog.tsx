import { messageOf } from "@dreamscope/core";
import { type Link, NOTE_LENGTH } from "@dreamscope/evidence";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactElement, useEffect, useId, useState } from "react";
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
import { chosenFrames, type Draft, firstDraft, isWebUrl, linkFor, settingsOf } from "./draft";
import { FrameFields } from "./FrameFields";
import { LinkResult, type MadeLink } from "./LinkResult";
import { PlaceChoice } from "./PlaceChoice";
import { SaveButtons } from "./SaveButtons";
import { SliceOptions } from "./SliceOptions";
import styles from "./share.module.css";

/** Cutting a slice takes a moment, and is not done for each letter of a note. */
const TYPING_MS = 200;

function useMadeLink(recording: OpenRecording, draft: Draft, note: string): MadeLink {
  const studio = useStudio();
  const make = (): Promise<SharedLink> => linkFor(studio, recording, draft);
  const { data, error, isFetching } = useQuery({
    // Not by revision: a growing recording would never let the link stand still.
    queryKey: [recording.handle, "shareLink", useId(), draft, note],
    async queryFn({ signal }) {
      await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
      signal.throwIfAborted();
      return make();
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return { shared: data, problem: error ? messageOf(error) : undefined, fresh: !isFetching, make };
}

export default function ShareDialog(): ReactElement {
  const studio = useStudio();
  const pinStore = useFeatureState(PinStore);
  const recording = useRecording();
  const [draft, setDraft] = useState(() => firstDraft(studio, recording));
  const [note, setNote] = useState(studio.view$.value.note ?? "");
  const [sent, setSent] = useState<Link>();
  const pinCount = useValue(pinStore.pins$, (pins) => pins.length);
  const made = useMadeLink(recording, draft, note);
  useEffect(() => studio.player.pause(), [studio]);

  function change(part: Partial<Draft>): void {
    setSent(undefined);
    // Permission to share unknown lines covers only the lines that were shown.
    setDraft({ ...draft, ...("range" in part && { unknownLines: false }), ...part });
  }

  const part = isPart(recording);
  const frames = chosenFrames(studio, recording, draft);
  const { range } = frames;
  const { choice, whole } = made.shared ?? {};
  const settings = settingsOf(studio, recording, draft);
  const shared = sent && {
    link: { ...sent, view: { ...sent.view, note: made.shared?.whole.view.note } },
    whole: sent,
  };
  const lacksUrl = !part && draft.place === "url" && !isWebUrl(draft.url);
  const result: MadeLink = shared
    ? { shared, fresh: true, make: async () => shared }
    : lacksUrl
      ? { ...made, shared: undefined, fresh: true }
      : made;
  const named = async (): Promise<Link> =>
    (await linkFor(studio, recording, { ...draft, place: "copy", fileNames: !settings.hideFileNames })).whole;
  const { frame, event } = studio.view$.value;

  return (
    <Dialog
      title={`Share frame ${formatCount(frame)}${event === undefined ? "" : `, after ${event} of its events`}`}
      wide
    >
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
                  rangeTyped={draft.rangeTyped ?? false}
                  disabled={!made.fresh || frames.problem !== undefined}
                  settings={settings}
                  onShared={setSent}
                />
              )}
            </PlaceChoice>
          )}
        </div>
        <div className="stack">
          <FrameFields
            {...frames}
            typed={draft.range}
            trimmed={draft.range ? undefined : choice?.range}
            onChange={(next) => change({ range: next, rangeTyped: true })}
          />
          <Contents
            {...{ draft, change, range, settings, pinCount }}
            pinsKept={made.shared?.link.pins.length}
            pinsWithNames={whole && pinCount - whole.pins.length}
            queryKept={!made.fresh || !whole || whole.query !== undefined}
          />
        </div>
      </div>
      <LinkResult {...result} />
      <SaveButtons
        {...{ named, range, settings }}
        fitted={draft.range !== undefined}
        rangeProblem={frames.problem}
      />
    </Dialog>
  );
}
