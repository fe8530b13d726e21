import { toFrame } from "@dreamscope/core";
import { isAtFrameEnd } from "../../model/moments";
import type { Studio } from "../../model/studio";
import { comparePositions, type Position } from "../../worker/position";
import { generationsOf, markersOf, portalSpaceOf } from "./landmarks";
import { goToMark } from "./lanes/MarkLane";
import type { Mark } from "./marks";

const positionOf = ({ frame, event }: Mark): Position => ({ frame: toFrame(frame), event });

/** Goes to the next or previous mark of any row, and says what it is. */
export function stepMark(studio: Studio, direction: 1 | -1): void {
  const { directory, frames = 0 } = studio.recording$.value ?? {};
  const landmarks = directory?.landmarks ?? [];
  const portals = portalSpaceOf(landmarks, frames - 1).map(
    ({ from }): Mark => ({ frame: from, tone: "muted", text: "The player enters portal space" }),
  );
  const here = studio.player.position;
  const moment = studio.moment$.value;
  // A frame's last event and its end are one place, so a mark at either is not a step from the other.
  const isAtEnd = comparePositions(moment, here) === 0 && isAtFrameEnd(moment);
  const isHere = ({ frame, event = Infinity }: Mark): boolean =>
    isAtEnd && frame === here.frame && event >= moment.eventCount;
  const rows = studio.contributions.all("timelineMarks").map(({ marks$ }) => marks$.value);
  const [next] = [...rows, markersOf(landmarks), portals, generationsOf(landmarks, frames - 1)]
    .flat()
    .filter((mark) => !isHere(mark) && comparePositions(positionOf(mark), here) * direction > 0)
    .sort((a, b) => comparePositions(positionOf(a), positionOf(b)) * direction);
  // A mark's own action may leave the timeline, which would end the stepping.
  if (next) goToMark(studio, { ...next, run: undefined });
  studio.notices.notify(next?.text ?? `There is no ${direction > 0 ? "later" : "earlier"} mark.`);
}
