import type { Entity, Place } from "@dreamscope/core";
import type { OpenRecording } from "../../model/recordings";
import type { LayerContext } from "./layer";

/** OpenAC's log gives a body only on that body's own lines. Other sources, and a capture joined to it, give it whenever it moves. */
export const hasSparseBodies = ({ manifest: { sources, join } }: OpenRecording): boolean =>
  !join && sources.some(({ format }) => format === "openac-log");

/** Why the entity is not drawn where its body is now; undefined if it is. */
export function whyBodyIsUnknown(
  { body, presence }: Entity,
  { recording, moment }: Pick<LayerContext, "recording" | "moment">,
): string | undefined {
  if (body) {
    const isOld = hasSparseBodies(recording) && body.provenance === "recorded" && body.frame < moment.frame;
    return isOld ? `body as last logged, at frame ${body.frame}` : undefined;
  }
  if (presence?.noBody === "falling")
    return "server's position: the body is falling, and its place is unknown";
  if (presence?.noBody === "dropped") return "server's position: the client has dropped the body";
  return "server's position: the body is unknown";
}

/** The collision shadow moves with the body, so its recorded place holds only in the frame of its event. */
export const currentShadowOf = ({ presence }: Entity, frame: number): Place | undefined =>
  presence?.frame === frame ? presence.shadow : undefined;
