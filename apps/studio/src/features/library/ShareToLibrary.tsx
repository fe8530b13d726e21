import { encodeLink, fitToRange } from "@dreamscope/evidence";
import { useMutation, useQuery } from "@tanstack/react-query";
import { CloudUpload, Link2 } from "lucide-react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { useFeatureState, useRecording, useStudio } from "../../bindings/use-studio";
import { isInLibrary } from "../../model/served";
import { isCancellation } from "../../model/worker-client";
import { copyText } from "../../ui/clipboard";
import { formatCount } from "../../ui/format";
import { useValue } from "../../ui/use-value";
import { type DestinationProps, Tick } from "../links";
import { ABOUT } from "./library";
import styles from "./library.module.css";
import { SignIn } from "./SignIn";
import { shareToLibrary, type UploadRequest } from "./share";
import { LibraryNotes } from "./shared-notes";

function ShortLink({ url }: { url: string }): ReactElement {
  const studio = useStudio();
  const copy = (): Promise<void> =>
    copyText(url).then(() => studio.notices.notify("Copied the short link."), studio.notices.reportError);
  return (
    <div className="row">
      <input
        className="field mono grow"
        aria-label="Short link"
        readOnly
        value={url}
        onFocus={({ target }) => target.select()}
      />
      {/* biome-ignore lint/a11y/noAutofocus: it takes the place of the button that had the focus */}
      <button type="button" className="button primary" autoFocus onClick={copy}>
        <Link2 /> Copy short link
      </button>
    </div>
  );
}

/** Two requests with the same key give the same link. */
const keyOf = ({ link, range, settings }: UploadRequest): string =>
  JSON.stringify([encodeLink({ ...link, data: {} }), range, settings]);

function Upload({ link, range, rangeTyped, disabled, settings, onShared }: DestinationProps): ReactElement {
  const studio = useStudio();
  const recording = useRecording();
  const [chosen, setOnlyRange] = useState<boolean>();
  const onlyRange = chosen ?? rangeTyped;
  const [step, setStep] = useState("");
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  const coversAll = range.from <= (recording.manifest.excerpt?.from ?? 0) && range.to >= recording.frames - 1;
  // Permission to share unknown lines was given for those in the range, and no others have been seen.
  const unseenLines = settings.unknownLines && !onlyRange && !coversAll;
  const request: UploadRequest = {
    link,
    range: onlyRange && !coversAll ? range : null,
    settings: { ...settings, unknownLines: settings.unknownLines && !unseenLines },
  };
  const sharing = useMutation({
    networkMode: "always",
    mutationFn(wanted: UploadRequest) {
      running.current = new AbortController();
      return shareToLibrary(studio, recording, wanted, running.current.signal, setStep);
    },
  });
  const shared = sharing.variables && keyOf(sharing.variables) === keyOf(request) ? sharing.data : undefined;
  useEffect(() => shared && onShared(shared.link), [shared, onShared]);
  const libraryId = useValue(useFeatureState(LibraryNotes).sharing$, ({ id, problem }) => !problem && id);
  const isThere = libraryId === recording.id && !request.range && !settings.replaceNames;
  // For a typed range, the dialog says so itself.
  const outside = request.range && !rangeTyped ? fitToRange(link, request.range).outside : [];
  const effect = isThere ? "It is there; this makes a short link." : "An upload cannot be taken back.";
  const frames = `${formatCount(range.from)}–${formatCount(range.to)}`;
  return (
    <>
      {shared ? (
        <ShortLink url={shared.short} />
      ) : (
        <div className="row">
          <button
            type="button"
            className="button"
            disabled={disabled && !sharing.isPending}
            onClick={() => (sharing.isPending ? running.current?.abort() : sharing.mutate(request))}
          >
            <CloudUpload /> {sharing.isPending ? "Cancel" : "Share to the library"}
          </button>
          <p className="muted" role="status">
            {sharing.isPending ? step : effect}
          </p>
        </div>
      )}
      {!coversAll && (
        <Tick checked={onlyRange} onChange={setOnlyRange}>
          Upload only frames {frames}
        </Tick>
      )}
      {outside.length > 0 && <p className="warn">{outside.join(" ")}</p>}
      {shared && settings.replaceNames && (
        <p className="muted">
          Notes that you write here from now on do not reach that copy, as they may hold names.{" "}
          <a href={shared.short}>Open the shared copy</a>
        </p>
      )}
      {unseenLines && (
        <p className="warn">
          You saw the lines that were not understood for frames {frames} only, so a whole upload leaves them
          all out.
        </p>
      )}
      {sharing.error && !isCancellation(sharing.error) && (
        <p className="bad" role="alert">
          {sharing.error.message}
        </p>
      )}
    </>
  );
}

export function ShareToLibrary(props: DestinationProps): ReactElement {
  const access = useQuery({ ...ABOUT, enabled: isInLibrary() }).data?.access;
  if (!isInLibrary()) {
    return (
      <p className="muted">
        To use a team's library, open this file in the library's own studio and share it from there.
      </p>
    );
  }
  return (
    <section className={`stack ${styles.destination}`} aria-label="The library">
      {access === "write" ? <Upload {...props} /> : <SignIn />}
    </section>
  );
}
