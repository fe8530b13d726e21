import type { ReactElement } from "react";
import { useFeatureState, useStudio } from "../../bindings/use-studio";
import { formatBytes, plural } from "../../ui/format";
import { Hint } from "../../ui/IconButton";
import { useValue } from "../../ui/use-value";
import { goLive } from "./commands";
import { LiveConnection } from "./connection";
import { isLive, LiveFollower } from "./following";
import styles from "./live.module.css";

export function LiveBadge(): ReactElement | null {
  const studio = useStudio();
  const connection = useFeatureState(LiveConnection);
  const follower = useFeatureState(LiveFollower);
  const status = useValue(connection.liveStatus$);
  const disconnected = useValue(connection.disconnected$);
  const following = useValue(follower.following$);
  const onScreen = isLive(studio, useValue(studio.recording$), status?.path);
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
        onClick={following ? () => studio.player.pause() : () => goLive(studio)}
      >
        <span className={styles.dot} />
        {following ? "Live" : onScreen ? "Return to live" : "Open the live session"}
      </button>
    </Hint>
  );
}
