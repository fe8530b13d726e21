import type { Feature } from "../../model/feature";
import { bodies } from "./bodies";
import { grid } from "./grid";
import { server } from "./server";
import { trails } from "./trails";

/** Where each entity is and has been, and where the server has it. */
export const bodiesFeature: Feature = () => ({
  layers: [
    { ...grid, order: 10 },
    { ...bodies, order: 20 },
    { ...server, order: 40 },
    { ...trails, order: 50 },
  ],
});
