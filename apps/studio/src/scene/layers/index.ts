import type { Layer } from "./layer";

/** In the order of their switches, and of painting. */
export const LAYERS: readonly Layer[] = [];
