import { page$ } from "../engine/page";
import { session$ } from "../engine/session";
import { LIBRARY_COMMANDS } from "../library/LibraryButton";
import { EVIDENCE_COMMANDS } from "../links/commands";
import { LIVE_COMMANDS } from "../live/commands";
import { GEOMETRY_COMMANDS } from "../panels/cells/commands";
import { COMPARE_COMMANDS } from "../panels/compare/commands";
import { FINDINGS_COMMANDS } from "../panels/findings/commands";
import { TIMELINE_COMMANDS } from "../panels/timeline/commands";
import { SCENE_COMMANDS } from "../scene/commands";
import type { Command } from "./command";
import { PLAYBACK_COMMANDS } from "./playback";
import { STUDIO_COMMANDS } from "./studio";

/** By the heading under which the palette and the help list them. */
export const COMMANDS: Record<string, readonly Command[]> = {
  Playback: [...PLAYBACK_COMMANDS, ...LIVE_COMMANDS],
  Scene: SCENE_COMMANDS,
  Timeline: TIMELINE_COMMANDS,
  Geometry: GEOMETRY_COMMANDS,
  Evidence: EVIDENCE_COMMANDS,
  Findings: FINDINGS_COMMANDS,
  Compare: COMPARE_COMMANDS,
  Studio: [...STUDIO_COMMANDS, ...LIBRARY_COMMANDS],
};

export const isAvailable = ({ anywhere }: Command): boolean =>
  anywhere === true || (session$.value !== null && page$.value === null);
