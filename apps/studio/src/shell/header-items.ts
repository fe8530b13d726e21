import type { ComponentType } from "react";
import { IntegrityBadge, ShareButton } from "../links/HeaderItems";
import { LinkBanner } from "../links/LinkBanner";
import { ProvenanceBadge } from "./ProvenanceBadge";

/** Beside the recording's title. */
export const HEADER_BADGES: Record<string, ComponentType> = {
  provenance: ProvenanceBadge,
  integrity: IntegrityBadge,
};

/** At the right end, the main action last. */
export const HEADER_ACTIONS: Record<string, ComponentType> = {
  share: ShareButton,
};

/** Strips under the header. Each renders nothing until it has something to say. */
export const BANNERS: Record<string, ComponentType> = {
  link: LinkBanner,
};
