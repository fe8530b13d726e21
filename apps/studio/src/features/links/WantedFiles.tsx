import type { DataRef } from "@dreamscope/evidence";
import type { ReactElement } from "react";
import { formatBytes, formatCount } from "../../ui/format";
import styles from "./links.module.css";

/** A folder of dumps can have thousands. */
const MOST_LISTED = 8;

export function WantedFiles({ data }: { data: DataRef }): ReactElement {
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
