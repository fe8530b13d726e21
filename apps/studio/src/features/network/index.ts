import type { Feature } from "../../model/feature";
import { NetworkLane } from "./NetworkLane";
import { NETWORK_PLOTS, plotNetwork } from "./plots";
import { hasNetwork } from "./use-network";

export { plotNetwork } from "./plots";
export { useNetwork } from "./use-network";

/** A capture's round trips, losses and bandwidth, as a lane and as plots. */
export const networkFeature: Feature = (studio) => ({
  timelineLanes: [
    {
      label: "Network",
      order: 50,
      Component: NetworkLane,
      appliesTo: hasNetwork,
      action: { title: "Plot the network", run: () => plotNetwork(studio) },
    },
  ],
  sessionPlots: NETWORK_PLOTS,
  commands: [
    {
      heading: "Timeline",
      order: 32,
      commands: [
        {
          label: "Plot the network: round trip, resend requests and bandwidth",
          run: () => plotNetwork(studio),
        },
      ],
    },
  ],
});
