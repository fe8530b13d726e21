import { formatId, NO_CELL } from "@dreamscope/core";
import type { PinSource } from "@dreamscope/evidence";
import { buildScene, probeSphere, probeValues } from "@dreamscope/geometry";
import type { Recording } from "@dreamscope/recording";

/** A probe's paths start with the cell or object that answered: `0xA9B40143.nearest.gap`. */
export function pinSourceOf(recording: Recording): PinSource {
  return {
    recording,
    async probe({ centre, radius, airborne }) {
      const scene = buildScene(await recording.geometry());
      const probes = probeSphere(scene, { centre: { cell: NO_CELL, ...centre }, radius, airborne });
      return Object.fromEntries(probes.map((probe) => [formatId(probe.solid.id), probeValues(probe)]));
    },
  };
}
