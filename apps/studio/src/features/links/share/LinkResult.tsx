import { LENGTH_LIMITS, lengthWarning } from "@dreamscope/evidence";
import { Check, ClipboardList, Link2, X } from "lucide-react";
import type { ReactElement } from "react";
import { useFeatureState, useStudio } from "../../../bindings/use-studio";
import { formatCount, plural } from "../../../ui/format";
import { useValue } from "../../../ui/use-value";
import type { SharedLink } from "../service";
import { copyLink } from "./copy";
import { isWebUrl, ownAddress, ShareSettings } from "./draft";
import styles from "./share.module.css";

export interface MadeLink {
  readonly shared?: SharedLink;
  readonly problem?: string;
  /** False while what is shown is from before the last change. */
  readonly fresh: boolean;
  readonly make: () => Promise<SharedLink>;
}

function Length({ url, embedded }: { url: string; embedded: boolean }): ReactElement {
  const warning = lengthWarning(url.length);
  return (
    <div className={styles.length} role="status" aria-label="Length of the link">
      <strong className="mono">{plural(url.length, "character")}</strong>
      {LENGTH_LIMITS.map(({ most, name }) => (
        <span
          key={name}
          className={`badge ${url.length > most ? "warn" : "muted"}`}
          title={`Up to ${formatCount(most)}`}
          aria-hidden
        >
          {url.length > most ? <X /> : <Check />} {name}
        </span>
      ))}
      {warning && (
        <p className="warn">
          {warning} {embedded && "Take fewer frames, use a URL, or save an offline page."}
        </p>
      )}
    </div>
  );
}

export function LinkResult({ shared, problem, fresh, make }: MadeLink): ReactElement {
  const studio = useStudio();
  const shareSettings = useFeatureState(ShareSettings);
  const address = useValue(shareSettings.studioAddress$);
  const url = shared && shareSettings.addressOf(shared.link);
  const copy = (as: "link" | "Markdown") => () =>
    void copyLink(studio, fresh && shared ? shared.link : make().then(({ link }) => link), as).catch(
      studio.notices.reportError,
    );
  return (
    <section className={`stack ${styles.result}`} aria-label="The link" aria-busy={!fresh}>
      <div className={styles.buttons}>
        <input
          className={`field mono ${styles.address}`}
          aria-label="Evidence link"
          readOnly
          placeholder={fresh ? "No link yet" : "Making the link…"}
          value={url ?? ""}
          onFocus={({ target }) => target.select()}
        />
        <button type="button" className="button primary" disabled={fresh && !url} onClick={copy("link")}>
          <Link2 /> Copy link
        </button>
        <button type="button" className="button" disabled={fresh && !url} onClick={copy("Markdown")}>
          <ClipboardList /> Copy as Markdown
        </button>
      </div>
      {problem && (
        <p className="bad" role="alert">
          No link can be made: {problem}
        </p>
      )}
      {url && <Length url={url} embedded={shared.link.data.slice !== undefined} />}
      <label className="row muted">
        Opens in the studio at
        <input
          className={`field grow ${styles.studio}`}
          type="url"
          aria-invalid={address !== "" && !isWebUrl(address)}
          placeholder={ownAddress()}
          value={address}
          onChange={({ target }) => shareSettings.studioAddress$.next(target.value.trim())}
        />
      </label>
    </section>
  );
}
