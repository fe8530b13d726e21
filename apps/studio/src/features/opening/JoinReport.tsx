import type { Manifest } from "@dreamscope/core";
import type { ReactElement } from "react";
import { formatCount, plural } from "../../ui/format";
import styles from "./opening.module.css";

type Join = NonNullable<Manifest["join"]>;

function describeAgreement({ agreed, compared }: Join): string {
  if (compared === 0) return "unknown: the log gives the client's choice for none of them";
  // Rounded down, so that 100% means every one.
  const percent = Math.floor((1000 * agreed) / compared) / 10;
  return `on ${formatCount(agreed)} of ${plural(compared, "arm")} (${percent}%)`;
}

export function JoinReport({ join }: { join: Join }): ReactElement {
  const { log, capture, offsetSeconds, packets, onlyInLog } = join;
  const facts = {
    Clocks: `${log} starts ${Math.abs(offsetSeconds)} s ${offsetSeconds < 0 ? "before" : "after"} ${capture}`,
    "Packets in both": formatCount(packets),
    "Only in the log": formatCount(onlyInLog),
    "The model agrees": describeAgreement(join),
  };
  return (
    <section className="stack" aria-label="Log and capture joined">
      <h3 className="heading">Log and capture joined</h3>
      <table className={`table ${styles.facts}`}>
        <tbody>
          {Object.entries(facts).map(([label, text]) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              <td>{text}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="muted">
        The client's own arm and body are shown. Where the model chose otherwise, the inspector has both.
      </p>
    </section>
  );
}
