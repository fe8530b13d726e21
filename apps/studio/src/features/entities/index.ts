import type { Feature } from "../../model/feature";
import { Entities } from "./Entities";
import { PaletteEntities } from "./PaletteEntities";

/** The list of entities. */
export const entitiesFeature: Feature = () => ({
  panels: [{ id: "entities", title: "Entities", area: "left", order: 10, Content: Entities }],
  paletteSources: [{ id: "Entities", Component: PaletteEntities, order: 20 }],
});
