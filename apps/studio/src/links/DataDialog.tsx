import type { DataRef } from "@dreamscope/evidence";
import { Download, FolderOpen } from "lucide-react";
import type { ReactElement } from "react";
import { useValue } from "../engine/use-value";
import { pickFiles } from "../opening/files";
import { Dialog } from "../ui/Dialog";
import { formatBytes, formatCount } from "../ui/format";
import styles from "./links.module.css";
import { answerWithFiles, fromUrl, question$, urlOf } from "./locate";

/** A folder of dumps can have thousands. */
const MOST_LISTED = 8;

function Wanted({ data }: { data: DataRef }): ReactElement {
  const inputs = data.inputs ?? [];
  const isOwnFile = data.id !== undefined && !inputs.some(({ name }) => name === data.name);
  const rows = [
    ...(isOwnFile ? [{ name: data.name ?? "A recording", bytes: data.bytes, sha256: data.id }] : []),
    ...inputs.slice(0, MOST_LISTED),
  ];
  return (
    <table className="table">
      <thead>
        <tr>
          <th>File</th>
          <th>Size</th>
          <th>SHA-256</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, bytes, sha256 }, index) => (
          <tr key={`${name} ${sha256}`}>
            <td>
              {isOwnFile && index === 1 && <span className="muted">or its source, </span>}
              {name}
            </td>
            <td
              className={`mono ${styles.unbroken}`}
              title={bytes === undefined ? undefined : `${formatCount(bytes)} bytes`}
            >
              {bytes === undefined ? "not stated" : formatBytes(bytes)}
            </td>
            <td className={`mono ${styles.unbroken}`}>{sha256?.slice(0, 8)}</td>
          </tr>
        ))}
        {inputs.length > MOST_LISTED && (
          <tr>
            <td className="muted" colSpan={3}>
              and {formatCount(inputs.length - MOST_LISTED)} more
            </td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

/** Asks before a fetch from another origin, or for the reader's own copy. */
export function DataDialog(): ReactElement | null {
  const question = useValue(question$);
  if (!question) return null;
  const { data, trouble, answer } = question;
  const url = urlOf(data);
  const pick = (what: "files" | "folder") => void pickFiles(what).then(answerWithFiles);
  return (
    <Dialog title="This link needs its data" onClose={() => answer(null)}>
      {trouble && (
        <p className={styles.trouble} role="alert">
          {trouble}
        </p>
      )}
      {url && (
        <section className="stack">
          <p>
            It can be fetched from <strong>{url.origin}</strong>, which will then see your address. Nothing is
            fetched until you agree.
          </p>
          <p className="mono muted">{url.origin + url.pathname}</p>
          <div className="row">
            <button type="button" className="button primary" onClick={() => answer(fromUrl(data))}>
              <Download /> Fetch from {url.host}
            </button>
          </div>
        </section>
      )}
      <section className={`stack ${url ? styles.section : ""}`}>
        <p>
          {url ? "Or give" : "Give"} your own copy, by choosing it or dropping it here. It is checked against
          the link's hash, and never leaves this browser.
        </p>
        {(data.id || data.inputs) && <Wanted data={data} />}
        <div className="row">
          <button type="button" className={`button ${url ? "" : "primary"}`} onClick={() => pick("files")}>
            <FolderOpen /> Choose files
          </button>
          <button type="button" className="button" onClick={() => pick("folder")}>
            Choose a folder
          </button>
        </div>
      </section>
    </Dialog>
  );
}
