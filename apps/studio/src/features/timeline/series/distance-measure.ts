import type { MeasureName } from "@dreamscope/core";
import type { OpenRecording } from "../../../model/recordings";

/** OpenAC's log has no place for the player, and gives the distance at each packet instead. */
export function distanceMeasureOf({ directory, manifest }: OpenRecording): MeasureName {
  const isFromWire = directory.types.message !== undefined;
  const isLogged = manifest.sources.some(({ format }) => format === "openac-log");
  return isLogged && !isFromWire ? "route.playerDistance" : "distance";
}
