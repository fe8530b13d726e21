import { cells } from "./cells/cells";
import { contacts } from "./contacts/contacts";
import type { Layer } from "./layer";
import { probe } from "./probe/probe";

/** In the order of their switches, and of painting. */
export const LAYERS: readonly Layer[] = [cells, contacts, probe];
