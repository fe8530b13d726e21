import * as evidence from "./evidence";
import * as findings from "./findings";
import * as history from "./history";
import * as moment from "./moment";
import type { ON_DEMAND } from "./on-demand";
import * as opening from "./opening";
import * as plots from "./plots";
import * as session from "./session";
import * as timeline from "./timeline";

/** What the page can ask of a run. Each is a function of the run and of plain data. */
const AT_HAND = {
  ...findings,
  ...evidence,
  ...history,
  ...moment,
  ...opening,
  ...plots,
  ...session,
  ...timeline,
};

export type Services = typeof AT_HAND & typeof ON_DEMAND;
export type ServiceName = keyof Services;

export async function serviceNamed(name: ServiceName): Promise<Services[ServiceName]> {
  const services = name in AT_HAND ? AT_HAND : (await import("./on-demand")).ON_DEMAND;
  return (services as Services)[name];
}
