import { type Network, readNetwork } from "@dreamscope/analysis";
import type { Run } from "../../worker/runs";
import { inBackground } from "../timeline/service";

const network = (run: Run): Promise<Network | null> => readNetwork(inBackground(run));

export const services = { network };
type OwnServices = typeof services;

declare module "../../worker/protocol" {
  interface Services extends OwnServices {}
}
