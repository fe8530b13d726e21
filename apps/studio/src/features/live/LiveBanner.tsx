import type { LiveStatus } from "@dreamscope/workbench";
import { X } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useFeatureState, useStudio } from "../../bindings/use-studio";
import { plural } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { useValue } from "../../ui/use-value";
import { LiveConnection } from "./connection";
import { isLive } from "./following";
import styles from "./live.module.css";

interface LiveMessage {
  readonly kind: string;
  readonly tone: "bad" | "warn" | "muted";
  readonly text: string;
}

export function messageFor(status: LiveStatus, disconnected: boolean): LiveMessage | undefined {
  const { failure, ended, skipped, problem, file, bytesWritten } = status;
  const saved = bytesWritten > 0 ? `What arrived is in ${file}.` : "No event arrived.";
  if (failure) return { kind: "failure", tone: "bad", text: `Recording has stopped: ${failure}. ${saved}` };
  if (ended) return { kind: "ended", tone: "muted", text: `The session has ended. ${saved}` };
  if (disconnected) {
    return {
      kind: "lost",
      tone: "warn",
      text: `The connection to Dreamscope is lost; trying again. ${saved}`,
    };
  }
  if (problem === null) return undefined;
  const count =
    skipped > 0 ? `${plural(skipped, "record")} could not be read. ${skipped > 1 ? "The last: " : ""}` : "";
  return { kind: "problem", tone: "warn", text: count + problem };
}

export function LiveBanner(): ReactElement | null {
  const studio = useStudio();
  const connection = useFeatureState(LiveConnection);
  const status = useValue(connection.liveStatus$);
  const disconnected = useValue(connection.disconnected$);
  const onScreen = isLive(studio, useValue(studio.recording$), status?.path);
  const [hidden, setHidden] = useState<string>();
  const message = status && onScreen ? messageFor(status, disconnected) : undefined;
  if (!message || message.kind === hidden) return null;
  return (
    <aside className={`row ${styles.banner}`} aria-label="Live session">
      <p className={`grow ${message.tone}`} role={message.kind === "problem" ? undefined : "status"}>
        {message.text}
      </p>
      <IconButton quiet label="Hide this" onClick={() => setHidden(message.kind)}>
        <X />
      </IconButton>
    </aside>
  );
}
