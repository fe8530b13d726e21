import { encodeLink } from "@dreamscope/evidence";
import { useMutation, useQuery } from "@tanstack/react-query";
import { CloudUpload, Link2 } from "lucide-react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { useFeatureState, useRecording, useStudio } from "../../bindings/use-studio";
import { isInLibrary } from "../../model/served";
import { isCancellation } from "../../model/worker-client";
import { copyText } from "../../ui/clipboard";
import { formatCount } from "../../ui/format";
import { useValue } from "../../ui/use-value";
import { type DestinationProps, LinkSubject, Tick } from "../links";
import { ABOUT } from "./library";
import styles from "./library.module.css";
import { SignIn } from "./SignIn";
import { type Order, shareToLibrary } from "./share";
import { sharedId } from "./shared-notes";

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

/** Two orders with the same stamp give the same link. */
const stampOf = ({ link, range, settings }: Order): string =>
  JSON.stringify([encodeLink({ ...link, data: {} }), range, settings]);

function Upload({ link, range, settings, onShared }: DestinationProps): ReactElement {
  const studio = useStudio();
  const linkSubject = useFeatureState(LinkSubject);
  const recording = useRecording();
  const [onlyRange, setOnlyRange] = useState(false);
  const [step, setStep] = useState("");
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  const coversAll = range.from <= (recording.manifest.excerpt?.from ?? 0) && range.to >= recording.frames - 1;
  // Leave to share unknown lines was given for those in the range, and no others have been seen.
  const unseenLines = settings.unknownLines && !onlyRange && !coversAll;
  const order: Order = {
    link,
    range: onlyRange && !coversAll ? range : null,
    settings: { ...settings, unknownLines: settings.unknownLines && !unseenLines },
  };
  const sharing = useMutation({
    networkMode: "always",
    mutationFn(wanted: Order) {
      running.current = new AbortController();
      return shareToLibrary(studio, recording, wanted, running.current.signal, setStep);
    },
  });
  const shared =
    sharing.variables && stampOf(sharing.variables) === stampOf(order) ? sharing.data : undefined;
  useEffect(() => shared && onShared(shared.link), [shared, onShared]);
  const isThere =
    useValue(linkSubject.subject$, sharedId) !== undefined && !order.range && !settings.replaceNames;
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
            onClick={() => (sharing.isPending ? running.current?.abort() : sharing.mutate(order))}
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
      {unseenLines && (
        <p className="warn">
          You saw the unknown lines of frames {frames} only, so a whole upload leaves all out.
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
