import type { LibraryEntry } from "@dreamscope/workbench";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Download, Link2 } from "lucide-react";
import type { ReactElement } from "react";
import { useStudio } from "../../bindings/use-studio";
import { copyText } from "../../ui/clipboard";
import { formatBytes, formatCount, formatDuration, plural } from "../../ui/format";
import { Hint, IconButton } from "../../ui/IconButton";
import { recordingLink } from "./arrive";
import { library } from "./library";
import styles from "./library.module.css";

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function Row({ entry }: { entry: LibraryEntry }): ReactElement {
  const studio = useStudio();
  const { id, title, durationSeconds } = entry;
  const link = recordingLink(id, title);
  const url = library.recordingUrl(id);
  const formats = [...new Set(entry.sources.map(({ format }) => format))].join(", ");
  const copy = (): Promise<void> =>
    copyText(url).then(
      () => studio.notices.notify("Copied the recording's URL."),
      studio.notices.reportError,
    );
  return (
    <tr>
      <th scope="row">
        <a href={link}>{title || "Untitled"}</a>
        {entry.description && <p className="muted">{entry.description}</p>}
      </th>
      <td>
        {formats} <span className="badge muted">{entry.provenances.join(" + ") || "empty"}</span>
      </td>
      <td className={styles.figure}>
        {durationSeconds === null ? plural(entry.frames, "frame") : formatDuration(durationSeconds)}
      </td>
      <td className={styles.figure}>{formatCount(entry.entities)}</td>
      <td className={styles.figure}>{formatBytes(entry.bytes)}</td>
      <td className={`muted ${styles.figure}`}>{dates.format(new Date(entry.uploadedAt))}</td>
      <td className={styles.figure}>
        <IconButton quiet label={`Copy the URL of ${title}`} onClick={copy}>
          <Link2 />
        </IconButton>
        <Hint text="Download">
          <a className="button icon quiet" aria-label={`Download ${title}`} href={`${url}?download`}>
            <Download />
          </a>
        </Hint>
      </td>
    </tr>
  );
}

function Nothing({ words }: { words: string }): ReactElement {
  if (words) return <p className="empty">No recording has all of those words.</p>;
  return (
    <div className={`empty stack ${styles.nothing}`}>
      <strong>The library is empty</strong>
      <p>Open a file here and share it to the library, or upload one from a terminal:</p>
      <code>dreamscope push session.pcap --to {library.base}</code>
    </div>
  );
}

export function Recordings({ words }: { words: string }): ReactElement {
  const list = useInfiniteQuery({
    queryKey: ["library", "recordings", words],
    queryFn: ({ pageParam, signal }) => library.search(words, pageParam, signal),
    initialPageParam: 0,
    getNextPageParam({ total, recordings }, _, offset) {
      const next = offset + recordings.length;
      return next < total ? next : undefined;
    },
    placeholderData: keepPreviousData,
    staleTime: 0,
  });
  if (list.error) {
    return (
      <div className="empty stack">
        <p className="bad" role="alert">
          {list.error.message}
        </p>
        <button type="button" className="button" onClick={() => list.refetch()}>
          Try again
        </button>
      </div>
    );
  }
  if (!list.data) return <p className="empty">Loading…</p>;
  // An upload between two pages moves a row onto both.
  const entries = new Map(
    list.data.pages.flatMap(({ recordings }) => recordings.map((each) => [each.id, each])),
  );
  if (entries.size === 0) return <Nothing words={words} />;
  return (
    <>
      <table className={`table ${styles.list}`} aria-label="Recordings" aria-busy={list.isPlaceholderData}>
        <thead>
          <tr>
            <th>Recording</th>
            <th>Source</th>
            {["Length", "Entities", "Size", "Uploaded"].map((heading) => (
              <th key={heading} className={styles.figure}>
                {heading}
              </th>
            ))}
            <th>
              <span className="visually-hidden">Actions</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {[...entries.values()].map((entry) => (
            <Row key={entry.id} entry={entry} />
          ))}
        </tbody>
      </table>
      <div className={`row ${styles.foot}`}>
        <span className="muted grow" role="status">
          {list.hasNextPage && `${formatCount(entries.size)} of `}
          {plural(list.data.pages[0]?.total ?? 0, "recording")}
        </span>
        {list.hasNextPage && (
          <button type="button" className="button" onClick={() => list.fetchNextPage()}>
            Show more
          </button>
        )}
      </div>
    </>
  );
}
