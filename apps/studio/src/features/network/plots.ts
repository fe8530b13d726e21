import { NETWORK_MEASURES, type NetworkMeasureName, networkSeries } from "@dreamscope/analysis";
import type { FrameRange } from "@dreamscope/core";
import { useMemo } from "react";
import type { Studio } from "../../model/studio";
import type { SessionPlot } from "../plots";
import { hasNetwork, useNetwork } from "./use-network";

const measureOf = (name: NetworkMeasureName): string => `network:${name}`;

const NO_VALUES = { frames: new Float64Array(), min: new Float64Array(), max: new Float64Array() };

function useNetworkCurve(
  name: NetworkMeasureName,
  { from, to }: FrameRange,
  buckets: number,
): ReturnType<SessionPlot["curveIn"]> {
  const { data, error } = useNetwork();
  const curve = useMemo(() => {
    if (data === undefined) return undefined;
    const series = data ? networkSeries(data, name, { from, to }, buckets) : NO_VALUES;
    return { ...series, end: to, provenance: data?.samples[0]?.provenance };
  }, [data, name, from, to, buckets]);
  return { curve, error };
}

export const NETWORK_PLOTS = (Object.keys(NETWORK_MEASURES) as NetworkMeasureName[]).map(
  (name): SessionPlot => ({
    measure: measureOf(name),
    title: NETWORK_MEASURES[name].label,
    unit: NETWORK_MEASURES[name].unit,
    group: "Network",
    suggested: name === "roundTripMs",
    field: { type: "network", name },
    appliesTo: hasNetwork,
    curveIn: function useCurve(range, buckets) {
      return useNetworkCurve(name, range, buckets);
    },
  }),
);

/** Adds the three plots that tell most about a stutter. */
export function plotNetwork(studio: Studio): void {
  const recording = studio.recording$.value;
  if (!recording || !hasNetwork(recording)) {
    studio.notices.notify(
      "Only a packet capture has these figures. A log's own counters are under Add a plot.",
    );
    return;
  }
  for (const name of ["roundTripMs", "resendRequests", "bytesIn"] as const) studio.view.plot(measureOf(name));
}
