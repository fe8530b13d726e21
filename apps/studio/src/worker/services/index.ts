import * as collisions from "./collisions";
import * as evidence from "./evidence";
import * as importOptions from "./import-options";
import * as inventory from "./inventory";
import * as moment from "./moment";
import * as search from "./search";
import * as session from "./session";

/** What the page can ask of a run. Each is a function of the run and of plain data. */
export const SERVICES = {
  ...collisions,
  ...evidence,
  ...importOptions,
  ...inventory,
  ...moment,
  ...search,
  ...session,
};

export type ServiceName = keyof typeof SERVICES;
