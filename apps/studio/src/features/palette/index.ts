import type { Part } from "../../bindings/contributions";
import type { Feature } from "../../model/feature";
import { paletteCommands } from "./commands";
import { KeysDialog } from "./KeysDialog";
import { Palette } from "./Palette";
import type { PaletteSourceProps } from "./PaletteItem";
import { Places } from "./Places";

export { MOST_SHOWN, PaletteGroup, PaletteItem, type PaletteSourceProps } from "./PaletteItem";
export { useSearching } from "./use-searching";

/** The search for commands and places, and the list of keys. */
export const paletteFeature: Feature = (studio) => ({
  commands: [{ heading: "Studio", commands: paletteCommands(studio), order: 80 }],
  dialogs: [
    { id: "palette", Component: Palette },
    { id: "keys", Component: KeysDialog },
  ],
  paletteSources: [{ id: "Places", Component: Places, order: 10 }],
});

declare module "../../model/contributions" {
  interface ContributionPoints {
    /** What the palette finds in the open recording. Each renders a `PaletteGroup`, and calls `useSearching` while it waits. */
    paletteSources: Part<PaletteSourceProps>;
  }
}
