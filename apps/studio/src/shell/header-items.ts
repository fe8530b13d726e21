import type { ComponentType } from "react";
import { LibraryButton } from "../library/LibraryButton";
import { IntegrityBadge, ShareButton } from "../links/HeaderItems";
import { LinkBanner } from "../links/LinkBanner";
import { LiveBadge } from "../live/LiveBadge";
import { LiveBanner } from "../live/LiveBanner";
import { CompareButton } from "../panels/compare/CompareButton";
import { ProvenanceBadge } from "./ProvenanceBadge";

/** Beside the recording's title. */
export const HEADER_BADGES: Record<string, ComponentType> = {
  live: LiveBadge,
  provenance: ProvenanceBadge,
  integrity: IntegrityBadge,
};

/** At the right end, the main action last. */
export const HEADER_ACTIONS: Record<string, ComponentType> = {
  library: LibraryButton,
  compare: CompareButton,
  share: ShareButton,
};

/** Strips under the header. Each renders nothing until it has something to say. */
export const BANNERS: Record<string, ComponentType> = {
  link: LinkBanner,
  live: LiveBanner,
};
