import type { StoryKind } from "@dreamscope/analysis";
import {
  Backpack,
  LogIn,
  LogOut,
  type LucideIcon,
  Orbit,
  Skull,
  StickyNote,
  Swords,
  Unplug,
} from "lucide-react";
import type { Mark } from "../timeline";

interface KindStyle {
  readonly Icon: LucideIcon;
  readonly tone: Mark["tone"];
  /** What one and several of them are called. */
  readonly names: readonly [one: string, many: string];
}

export const KINDS: Readonly<Record<StoryKind, KindStyle>> = {
  login: { Icon: LogIn, tone: "accent", names: ["login", "logins"] },
  teleport: { Icon: Orbit, tone: "accent", names: ["teleport", "teleports"] },
  fight: { Icon: Swords, tone: "warn", names: ["fight", "fights"] },
  death: { Icon: Skull, tone: "bad", names: ["death", "deaths"] },
  loot: { Icon: Backpack, tone: "muted", names: ["pickup", "pickups"] },
  disconnect: { Icon: Unplug, tone: "bad", names: ["disconnect", "disconnects"] },
  logout: { Icon: LogOut, tone: "muted", names: ["logout", "logouts"] },
  note: { Icon: StickyNote, tone: "muted", names: ["note", "notes"] },
};
