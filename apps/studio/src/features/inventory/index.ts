import { lazy } from "react";
import type { Feature } from "../../model/feature";
import { renderOnSlots } from "../inspector";
import { HistoryLink } from "./HistoryLink";
import { ItemDetails, ItemHeading } from "./ItemDetails";
import { PaletteItems } from "./PaletteItems";

export { itemChange, moveText } from "./wording";

/** The tree of items, and each item's history. */
export const inventoryFeature: Feature = () => ({
  panels: [
    {
      id: "inventory",
      title: "Inventory",
      area: "left",
      order: 20,
      Content: lazy(() => import("./Inventory")),
    },
  ],
  inspectorGroups: [{ id: "History", order: 125, Component: renderOnSlots(HistoryLink) }],
  paletteSources: [{ id: "Items", Component: PaletteItems, order: 25 }],
  itemInspectors: [{ Heading: ItemHeading, Details: ItemDetails }],
});
