import { lazy } from "react";
import type { Part } from "../../bindings/contributions";
import type { Feature } from "../../model/feature";
import { AddressBar } from "./address-bar";
import { evidenceCommands } from "./commands";
import type { LinkField } from "./current-link";
import { IntegrityBadge, ShareButton } from "./HeaderItems";
import { LinkBanner } from "./LinkBanner";
import { DataLocator } from "./locate";
import { LinkOpener } from "./open-link";
import { PinStore } from "./pins";
import type { DestinationProps } from "./share/destinations";
import { LinkSubject } from "./subject";

export { currentLink } from "./current-link";
export { type Identity, shiftFrom } from "./identity";
export { DataLocator, placesFor } from "./locate";
export { LinkOpener } from "./open-link";
export { PinButton } from "./PinButton";
export { PinnedValues } from "./PinnedValues";
export { PinStore } from "./pins";
export { copyLink } from "./share/copy";
export type { DestinationProps } from "./share/destinations";
export { Tick } from "./share/Tick";
export { dataKey, LinkSubject, originOf, type Subject } from "./subject";
export { waitOnPage } from "./wait-on-page";

/** Evidence links: the address bar, pins, sharing and saving. */
export const linksFeature: Feature = (studio) => {
  studio.state(LinkSubject);
  studio.state(DataLocator);
  studio.state(PinStore);
  studio.state(LinkOpener);
  return {
    commands: [{ heading: "Evidence", commands: evidenceCommands(studio), order: 50 }],
    dialogs: [
      { id: "share", Component: lazy(() => import("./share/ShareDialog")) },
      { id: "link-data", Component: lazy(() => import("./DataDialog")) },
    ],
    headerBadges: [{ id: "integrity", Component: IntegrityBadge, order: 30 }],
    headerActions: [{ id: "share", Component: ShareButton, order: 100 }],
    banners: [{ id: "link", Component: LinkBanner }],
    // Last, since the steps before may put a link into the address.
    startup: [{ run: () => studio.state(AddressBar).followAddressBar(), order: 100 }],
  };
};

declare module "../../model/contributions" {
  interface ContributionPoints {
    linkFields: LinkField;
    /** Places that the data can be sent to, shown under "At a URL". */
    shareDestinations: Part<DestinationProps>;
  }
}
