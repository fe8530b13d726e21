import { add, cross, type EventOf, length, offsetBetween, scale, type Vec3, vec } from "@dreamscope/core";
import { type Blocker, UP } from "@dreamscope/geometry";
import { framePlaces } from "../../scene/camera/requests";
import { shifted } from "../../scene/paint/pen";

/** Metres kept in view on each side of the body. */
const MARGIN = 1.2;

const unit = (v: Vec3): Vec3 => scale(v, 1 / length(v));

/** Looks across the slope or the move, a little from the side that the blocker faces, where the gap shows. */
export function showBlock(
  { from, wanted, to, height = 0, collisionNormal, contactPlane }: EventOf<"resolve">,
  blocker?: Blocker,
): void {
  const normal = blocker?.surface.plane.normal ?? collisionNormal ?? UP;
  const across = [normal, contactPlane?.normal ?? UP, offsetBetween(from, wanted)]
    .map((direction) => cross(direction, UP))
    .find((side) => length(side) > 0.01);
  const eye = add(unit(across ?? vec(1, 0, 0)), scale(normal, 0.12));
  framePlaces(
    [shifted(to, -MARGIN, -MARGIN, -MARGIN / 2), shifted(to, MARGIN, MARGIN, height + MARGIN / 2)],
    eye,
  );
}
