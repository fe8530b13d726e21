import type { DataRef } from "@dreamscope/evidence";
import type { ReactElement, ReactNode } from "react";
import { useRecording, useStudio } from "../../../bindings/use-studio";
import { isInLibrary } from "../../../model/served";
import { currentLink } from "../current-link";
import { WantedFiles } from "../WantedFiles";
import { type Draft, isLoopback, isWebUrl, originOnScreen, type Place } from "./draft";
import styles from "./share.module.css";

export interface DraftProps {
  readonly draft: Draft;
  readonly change: (part: Partial<Draft>) => void;
}

function UrlField({ draft: { url }, change }: DraftProps): ReactElement {
  return (
    <>
      <input
        className="field"
        type="url"
        aria-label="URL of the data"
        aria-invalid={url !== "" && !isWebUrl(url)}
        placeholder="https://files.example/run.mcap"
        value={url}
        onChange={({ target }) => change({ url: target.value.trim() })}
      />
      <p className="muted">
        Any static host that allows CORS. What is fetched is checked against the link's hash.
      </p>
      {isLoopback(url) && <p className="warn">This address works only on this computer.</p>}
      {url.includes("?") && (
        <p className="warn">
          The URL's query goes into the link, with any signature. The link lasts as long as that does.
        </p>
      )}
    </>
  );
}

export function PlaceChoice({
  data,
  children,
  ...props
}: DraftProps & { data?: DataRef; children: ReactNode }): ReactElement {
  const studio = useStudio();
  const { draft, change } = props;
  const { scenario } = originOnScreen(studio, useRecording());
  const places: [Place, string][] = [
    ["link", "In the link"],
    ["url", isInLibrary() ? "Library or URL" : "At a URL"],
    ["copy", scenario ? "Built-in scenario" : "Reader's own copy"],
  ];
  const second = currentLink(studio).compare?.data;
  return (
    <fieldset className={`stack ${styles.group}`}>
      <legend className="heading">Where the reader gets the data</legend>
      <div className={styles.segments}>
        {places.map(([place, label]) => (
          <label key={place}>
            <input
              type="radio"
              name="place"
              checked={draft.place === place}
              onChange={() => change({ place })}
            />
            {label}
          </label>
        ))}
      </div>
      {draft.place === "url" && <UrlField {...props} />}
      {draft.place === "copy" &&
        (scenario ? (
          <p className="muted">
            The reader's studio plays {scenario.name} itself, and checks it against the link's hash.
          </p>
        ) : (
          <>
            <p className="muted">The reader's studio looks in its cache, or asks for:</p>
            {data && <WantedFiles data={data} />}
          </>
        ))}
      {children}
      {second && draft.place === "link" && (
        <p className="warn">A slice is of one run: the comparison is left out.</p>
      )}
      {second && draft.place !== "link" && !second.url && !second.scenario && (
        <p className="warn">The comparison's second run is only named: the reader needs a copy of it.</p>
      )}
    </fieldset>
  );
}
