import type { ComponentType } from "react";
import { IntegrityBadge, ShareButton } from "../links/HeaderItems";
import { LinkBanner } from "../links/LinkBanner";
import { LiveBadge } from "../live/LiveBadge";
import { LiveBanner } from "../live/LiveBanner";
import { CompareButton, SecondRunBadge } from "../panels/compare/CompareButton";
import { ProvenanceBadge } from "./ProvenanceBadge";

/** Beside the recording's title. */
export const HEADER_BADGES: Record<string, ComponentType> = {
  live: LiveBadge,
  provenance: ProvenanceBadge,
  integrity: IntegrityBadge,
  "run B": SecondRunBadge,
};

/** At the right end, the main action last. */
export const HEADER_ACTIONS: Record<string, ComponentType> = {
  compare: CompareButton,
  share: ShareButton,
};

/** Strips under the header. Each renders nothing until it has something to say. */
export const BANNERS: Record<string, ComponentType> = {
  link: LinkBanner,
  live: LiveBanner,
};
