import { readStory, type StoryEntry } from "@dreamscope/analysis";
import type { Run } from "../../worker/runs";
import { inBackground } from "../timeline/service";

const story = (run: Run): Promise<StoryEntry[]> => readStory(inBackground(run));

export const services = { story };
type OwnServices = typeof services;

declare module "../../worker/protocol" {
  interface Services extends OwnServices {}
}
