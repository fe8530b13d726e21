import type { Studio } from "../../model/studio";
import { generationsOf, markersOf, portalSpaceOf } from "./landmarks";
import { goToMark } from "./lanes/MarkLane";
import type { Mark } from "./marks";

/** Goes to the next or previous mark of any row, and says what it is. */
export function stepMark(studio: Studio, direction: 1 | -1): void {
  const { directory, frames = 0 } = studio.recording$.value ?? {};
  const landmarks = directory?.landmarks ?? [];
  const portals = portalSpaceOf(landmarks, frames - 1).map(
    ({ from }): Mark => ({ frame: from, tone: "muted", text: "The player enters portal space" }),
  );
  const ahead = ({ frame }: Mark): number => (frame - studio.view$.value.frame) * direction;
  const rows = studio.contributions.all("timelineMarks").map(({ marks$ }) => marks$.value);
  const [next] = [...rows, markersOf(landmarks), portals, generationsOf(landmarks, frames - 1)]
    .flat()
    .filter((mark) => ahead(mark) > 0)
    .sort((a, b) => ahead(a) - ahead(b));
  // A mark's own action may leave the timeline, which would end the walk.
  if (next) goToMark(studio, { ...next, run: undefined });
  studio.notices.notify(next?.text ?? `There is no ${direction > 0 ? "later" : "earlier"} mark.`);
}
