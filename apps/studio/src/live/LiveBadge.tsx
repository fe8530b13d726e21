import type { ReactElement } from "react";
import { session$ } from "../engine/session";
import { pause } from "../engine/transport";
import { useValue } from "../engine/use-value";
import { formatBytes, plural } from "../ui/format";
import { Hint } from "../ui/IconButton";
import { goLive } from "./commands";
import { disconnected$, liveStatus$ } from "./connection";
import { following$, isLive } from "./following";
import styles from "./live.module.css";

export function LiveBadge(): ReactElement | null {
  const status = useValue(liveStatus$);
  const disconnected = useValue(disconnected$);
  const following = useValue(following$);
  const onScreen = isLive(useValue(session$), status?.path);
  if (!status || status.ended || disconnected) return null;
  const hint = (
    <>
      {plural(status.events, "event")}, {formatBytes(status.bytesWritten)}, being saved as {status.file}.{" "}
      {following ? (
        <>
          Pause <kbd>Space</kbd>
        </>
      ) : (
        <kbd>Shift End</kbd>
      )}
    </>
  );
  return (
    <Hint text={hint}>
      <button
        type="button"
        className={`button ${following ? styles.following : ""}`}
        onClick={following ? pause : goLive}
      >
        <span className={styles.dot} />
        {following ? "Live" : onScreen ? "Return to live" : "Open the live session"}
      </button>
    </Hint>
  );
}
