import type { Command } from "../../model/contributions";
import type { Studio } from "../../model/studio";
import { moverOf } from "./mover";
import { Placing } from "./placing";

/** For a body whose source gives no height. */
const HEAD_ROOM = 1.8;

function cutAboveBody(studio: Studio): void {
  const mover = moverOf(studio.moment$.value.world, studio.view$.value.entity);
  if (mover?.body)
    studio.view.change({
      cutaway: Math.ceil((mover.body.place.z + (mover.resolve?.height || HEAD_ROOM)) * 10 + 1) / 10,
    });
  else studio.notices.notify("Select a body to cut away what is above it.");
}

export const geometryCommands = (studio: Studio): readonly Command[] => [
  { label: "Place an object…", run: () => studio.state(Placing).askForPlacement() },
  { label: "Cut away above the body", run: () => cutAboveBody(studio) },
  { label: "Undo the cut-away", run: () => studio.view.change({ cutaway: undefined }) },
];
