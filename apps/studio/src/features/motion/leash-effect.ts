import { dot, type EventOf, length, scale, subtract } from "@dreamscope/core";

/** In metres. It is the tolerance of the check `leash/pulled`. */
const TOLERANCE = 0.001;

/** `pulled`: the step was turned or lengthened, which no braking does. */
export type LeashEffect = "none" | "braked" | "pulled";

/** Judged by the two steps themselves, since a faulty leash may log a factor of 1 and still change the step. */
export function leashEffectOf({ wanted, braked, brake = 1 }: EventOf<"step">): LeashEffect {
  const share = Math.max(0, Math.min(1, dot(braked, wanted) / dot(wanted, wanted) || 0));
  if (length(subtract(braked, scale(wanted, share))) > TOLERANCE) return "pulled";
  return brake < 1 || length(wanted) - length(braked) > TOLERANCE ? "braked" : "none";
}
