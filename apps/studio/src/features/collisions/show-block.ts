import { add, cross, type EventOf, scale } from "@dreamscope/core";
import { type Blocker, sectionDirection, UP } from "@dreamscope/geometry";
import type { Studio } from "../../model/studio";
import { shifted } from "../../scene/paint/pen";
import { SceneState } from "../../scene/scene-state";

/** Metres kept in view on each side of the body. */
const MARGIN = 1.2;

/** Looks across the slope, a little from the side that the blocker faces, where the gap shows. */
export function showBlock(studio: Studio, resolve: EventOf<"resolve">, blocker?: Blocker): void {
  const { to, height = 0, collisionNormal } = resolve;
  const normal = blocker?.surface.plane.normal ?? collisionNormal ?? UP;
  const along = sectionDirection(resolve);
  const eye = add(add(cross(along, UP), scale(along, -0.4)), scale(normal, 0.1));
  studio
    .state(SceneState)
    .framePlaces(
      [shifted(to, -MARGIN, -MARGIN, -MARGIN / 2), shifted(to, MARGIN, MARGIN, height + MARGIN)],
      eye,
    );
}
