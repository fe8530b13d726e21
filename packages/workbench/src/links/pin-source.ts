import type { PinSource } from "@dreamscope/evidence";
import {
  createWorldGeometry,
  formatOwner,
  probeSphere,
  probeValues,
  sceneToProbe,
  type WorldGeometry,
} from "@dreamscope/geometry";
import type { Recording } from "@dreamscope/recording";
import { probePlace } from "../world/link-geometry";

/**
 * A probe's paths start with the cell or object that answered: `0xA9B40143.nearest.gap`. Without `geometry`,
 * only the recording's dumps answer.
 */
export function pinSourceOf(recording: Recording, geometry?: WorldGeometry): PinSource {
  return {
    recording,
    async probe(given) {
      const sphere = { ...given, centre: probePlace(given) };
      // A probe that names no landblock does not say where in the game's data it is.
      const world =
        (given.landblock !== undefined && geometry) || createWorldGeometry(await recording.geometry());
      const probes = probeSphere(await sceneToProbe(world, sphere), sphere);
      // Of two objects with one name, that of the probe's own landblock comes first, and answers.
      return Object.fromEntries(
        probes.toReversed().map((probe) => [formatOwner(probe.solid), probeValues(probe)]),
      );
    },
  };
}
