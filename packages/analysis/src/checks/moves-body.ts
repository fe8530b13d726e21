import type { EventOf } from "@dreamscope/core";

/** Whether the command has a body travel, and not only stand or turn. */
export function movesBody({
  kind,
  forward,
  forwardSpeed,
  sidestepSpeed,
  stickTo,
}: EventOf<"motion">): boolean {
  if (kind !== "state") return kind === "move-to-object" || kind === "move-to-position";
  const travels = forward === "walk" || forward === "walk-backwards" || forward === "run";
  return (travels && forwardSpeed !== 0) || Boolean(sidestepSpeed) || Boolean(stickTo);
}
