import { lazy } from "react";
import type { Feature } from "../../model/feature";
import { ItemDetails, ItemHeading } from "./ItemDetails";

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
  itemInspectors: [{ Heading: ItemHeading, Details: ItemDetails }],
});
