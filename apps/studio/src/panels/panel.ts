import type { ComponentType } from "react";
import type { Session } from "../engine/session";

export interface Panel {
  /** Links name the panel by this. */
  readonly id: string;
  readonly title: string;
  readonly area: "left" | "bottom";
  /** Fills a flex column, and is mounted only while its tab is chosen. */
  readonly Content: ComponentType;
  /** Shown in the tab, such as a count. */
  readonly Badge?: ComponentType;
  /** Hides the tab for a recording that has nothing for it. */
  readonly appliesTo?: (session: Session) => boolean;
}
