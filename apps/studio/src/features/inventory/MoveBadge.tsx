import type { EventOf } from "@dreamscope/core";
import type { ReactElement } from "react";

const STAGES = {
  requested: { word: "pending", tone: "warn" },
  confirmed: { word: "confirmed", tone: "good" },
  "rolled-back": { word: "rolled back", tone: "bad" },
  refused: { word: "refused", tone: "bad" },
  superseded: { word: "superseded", tone: "muted" },
};

export function MoveBadge({ stage }: Pick<EventOf<"move">, "stage">): ReactElement {
  const { word, tone } = STAGES[stage];
  return <span className={`badge ${tone}`}>{word}</span>;
}
