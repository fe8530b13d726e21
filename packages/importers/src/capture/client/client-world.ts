import type { Settings } from "@dreamscope/motion";
import { type Bodies, createBodies } from "./bodies";
import { type Combat, createCombat } from "./combat";
import { createForgetting, type Forgetting } from "./forgetting";
import { createInventory, type Inventory } from "./inventory";
import { KnownObjects } from "./known-objects";
import type { Output } from "./output";
import { createRequests, type Requests } from "./requests";

/** All that the client holds from a login to a logout. */
export interface ClientWorld {
  readonly out: Output;
  readonly settings: Settings;
  readonly objects: KnownObjects;
  readonly bodies: Bodies;
  readonly inventory: Inventory;
  readonly forgetting: Forgetting;
  readonly requests: Requests;
  readonly combat: Combat;
}

export function createClientWorld(
  out: Output,
  settings: Settings,
  nextRequestNumber: () => number,
): ClientWorld {
  const objects = new KnownObjects(out, settings.rules);
  const bodies = createBodies(out, settings);
  const inventory = createInventory(out);
  const forgetting = createForgetting({ out, settings, objects, bodies, inventory });
  const requests = createRequests(out, nextRequestNumber);
  const combat = createCombat(out, objects, requests);
  return { out, settings, objects, bodies, inventory, forgetting, requests, combat };
}
