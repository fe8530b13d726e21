import type { ComponentType } from "react";
import type { OpenRecording } from "../model/recordings";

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
  readonly appliesTo?: (recording: OpenRecording) => boolean;
}

/** A component with a name. One that throws or is still loading takes no other down. */
export interface Part<Props = object> {
  readonly id: string;
  readonly Component: ComponentType<Props>;
}

declare module "../model/contributions" {
  interface ContributionPoints {
    panels: Panel;
    /** Each renders a `Dialog`, and is mounted only while `shell.openDialog` has it open. */
    dialogs: Part;
    /** Each covers the workspace while `shell.showPage` shows it. */
    pages: Part;
    /** Beside the recording's title. */
    headerBadges: Part;
    /** At the header's right end, the main action last. */
    headerActions: Part;
    /** Strips under the header. Each renders nothing until it has something to say. */
    banners: Part;
    /** Beside the tabs of the bottom panels. */
    dockControls: Part;
    /** Over the scene. Each places itself. */
    sceneOverlays: Part;
  }
}
