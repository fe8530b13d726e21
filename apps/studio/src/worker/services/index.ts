import * as collisions from "./collisions";
import * as compare from "./compare";
import * as evidence from "./evidence";
import * as findings from "./findings";
import * as history from "./history";
import * as importOptions from "./import-options";
import * as inventory from "./inventory";
import * as library from "./library";
import * as moment from "./moment";
import * as plots from "./plots";
import * as search from "./search";
import * as session from "./session";
import * as timeline from "./timeline";

/** What the page can ask of a run. Each is a function of the run and of plain data. */
export const SERVICES = {
  ...compare,
  ...findings,
  ...collisions,
  ...evidence,
  ...history,
  ...importOptions,
  ...inventory,
  ...library,
  ...moment,
  ...search,
  ...plots,
  ...session,
  ...timeline,
};

export type ServiceName = keyof typeof SERVICES;
