import * as evidence from "./evidence";
import * as moment from "./moment";
import * as session from "./session";

/** What the page can ask of a run. Each is a function of the run and of plain data. */
export const SERVICES = {
  ...evidence,
  ...moment,
  ...session,
};

export type ServiceName = keyof typeof SERVICES;
