import type { Feature } from "../../model/feature";
import { arms } from "./arms";
import { leashes } from "./leash";
import { queues } from "./queue";
import { range } from "./range";

/** What moves a remote: the far ring, arms, queues and leashes. */
export const motionFeature: Feature = () => ({
  layers: [
    { ...range, order: 30 },
    { ...arms, order: 60 },
    { ...queues, order: 70 },
    { ...leashes, order: 80 },
  ],
});
