import type { Bodies } from "./bodies";
import type { Inventory } from "./inventory";
import type { Roster } from "./roster";
import type { Stage } from "./stage";

/** All that the client holds from a login to a logout. */
export interface Scene {
  readonly stage: Stage;
  readonly roster: Roster;
  readonly bodies: Bodies;
  readonly inventory: Inventory;
}
