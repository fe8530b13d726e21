import type { WorldEvent } from "@dreamscope/core";
import { recordEvents } from "@dreamscope/workbench";
import type { Run } from "../../worker/runs";
import { yieldToEventLoop } from "../../worker/scheduling";

/** A copy of the recording in which the object stands nowhere. */
async function withoutPlacement({ recording, signal }: Run, object: number): Promise<Blob> {
  const { placements = [], ...options } = recording.manifest.options;
  const kept = placements.filter((each) => each.object !== object);
  async function* batches(): AsyncIterable<readonly WorldEvent[]> {
    yield (await recording.geometry()).filter((each) => each.type !== "placement" || each.object !== object);
    yield* recording.read();
  }
  const parts: Blob[] = [];
  async function write(bytes: Uint8Array): Promise<void> {
    parts.push(new Blob([bytes.slice()]));
    await yieldToEventLoop();
  }
  const manifest = {
    ...recording.manifest,
    options: kept.length > 0 ? { ...options, placements: kept } : options,
  };
  await recordEvents({ write }, manifest, batches(), { signal });
  return new Blob(parts);
}

export const services = { withoutPlacement };
type OwnServices = typeof services;

declare module "../../worker/protocol" {
  interface Services extends OwnServices {}
}
