import type { FrameRange } from "@dreamscope/core";
import type { Landmark } from "@dreamscope/recording";
import type { Mark } from "./marks";

export const markersOf = (landmarks: readonly Landmark[]): Mark[] =>
  landmarks.flatMap((each) =>
    each.type === "marker"
      ? [{ frame: each.frame, tone: each.kind === "restart" ? "warn" : "accent", text: each.label }]
      : [],
  );

/** A generation lasts until it is sealed or the next one opens. */
export function generationsOf(landmarks: readonly Landmark[], lastFrame: number): Mark[] {
  const edges = landmarks.filter((each) => each.type === "generation");
  return edges.flatMap(({ frame, generation, edge }, index): Mark[] => {
    const [before, next] = [edges[index - 1], edges[index + 1]];
    if (edge === "sealed") {
      return before?.edge === "opened"
        ? []
        : [{ frame, tone: "muted", text: `Generation ${generation} sealed` }];
    }
    const text = `Generation ${generation}${next?.edge === "sealed" ? " · sealed by a reset" : ""}`;
    return [{ frame, to: next?.frame ?? lastFrame, tone: "muted", text }];
  });
}

/** From entering portal space until the player has loaded, or to the end if it never did. */
export function portalSpaceOf(landmarks: readonly Landmark[], lastFrame: number): FrameRange[] {
  const stays: FrameRange[] = [];
  let from: number | undefined;
  for (const landmark of landmarks) {
    if (landmark.type !== "portal") continue;
    if (landmark.edge === "entered") from ??= landmark.frame;
    else if (from !== undefined) {
      stays.push({ from, to: landmark.frame });
      from = undefined;
    }
  }
  return from === undefined ? stays : [...stays, { from, to: lastFrame }];
}
