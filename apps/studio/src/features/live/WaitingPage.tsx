import { LIVE_PATHS, type LiveStatus } from "@dreamscope/workbench";
import type { ReactElement } from "react";
import { useFeatureState } from "../../bindings/use-studio";
import { formatBytes } from "../../ui/format";
import { useValue } from "../../ui/use-value";
import { LiveConnection, socketUrl } from "./connection";
import { messageFor } from "./LiveBanner";
import styles from "./live.module.css";

function whereFrom({ kind, name }: LiveStatus["input"]): [label: string, place: string] {
  if (kind === "socket") return ["Listening at", socketUrl(LIVE_PATHS.events)];
  return [kind === "file" ? "Following" : "Reading", name];
}

function Details({ status }: { status: LiveStatus }): ReactElement {
  const connection = useFeatureState(LiveConnection);
  const message = messageFor(status, useValue(connection.disconnected$));
  const rows = [
    whereFrom(status.input),
    [
      "Received",
      status.bytesRead > 0 ? `${formatBytes(status.bytesRead)}, with no event in it` : "nothing yet",
    ],
    ["Saving as", status.file],
  ];
  return (
    <>
      <dl className={styles.facts}>
        {rows.map(([label, value]) => (
          <div key={label}>
            <dt className="muted">{label}</dt>
            <dd className="mono">{value}</dd>
          </div>
        ))}
      </dl>
      <p className={message?.tone ?? "muted"} role="status">
        {message?.text ??
          "The studio opens at the first line of OpenAC's log, an event log, a probe log or a resolve capture."}
      </p>
    </>
  );
}

export default function WaitingPage(): ReactElement {
  const connection = useFeatureState(LiveConnection);
  const status = useValue(connection.liveStatus$);
  return (
    <main className={styles.page} aria-label="Live session">
      <div className={`stack ${styles.card}`}>
        <h2 className="row">
          {!status?.ended && <span className={styles.dot} />}
          {status?.ended ? "Nothing was recorded" : "Waiting for the client"}
        </h2>
        {status && <Details status={status} />}
      </div>
    </main>
  );
}
