import { arms } from "./arms";
import { bodies } from "./bodies";
import { cells } from "./cells/cells";
import { contacts } from "./contacts/contacts";
import { ghostLayer } from "./ghost/ghost";
import { grid } from "./grid";
import type { Layer } from "./layer";
import { leashes } from "./leash";
import { probe } from "./probe/probe";
import { queues } from "./queue";
import { range } from "./range";
import { server } from "./server";
import { trails } from "./trails";

/** In the order of painting. Their switches run the other way, so the most particular come first. */
export const LAYERS: readonly Layer[] = [
  grid,
  bodies,
  range,
  server,
  trails,
  arms,
  queues,
  leashes,
  cells,
  contacts,
  probe,
  ghostLayer,
];
