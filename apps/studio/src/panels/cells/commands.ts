import type { Command } from "../../commands/command";
import { openDialog } from "../../engine/dialog";
import { moment$ } from "../../engine/moment";
import { notify } from "../../engine/notices";
import { changeView, view$ } from "../../engine/view";
import { moverOf } from "../collisions/mover";
import { askForPlacement } from "./placing";

/** For a body whose source gives no height. */
const HEAD_ROOM = 1.8;

function cutAboveBody(): void {
  const mover = moverOf(moment$.value.world, view$.value.entity);
  if (mover?.body)
    changeView({
      cutaway: Math.ceil((mover.body.place.z + (mover.resolve?.height || HEAD_ROOM)) * 10 + 1) / 10,
    });
  else notify("Select a body to cut away what is above it.");
}

export const GEOMETRY_COMMANDS: readonly Command[] = [
  { label: "Place an object…", run: () => askForPlacement() },
  { label: "Cut away above the body", run: cutAboveBody },
  { label: "Undo the cut-away", run: () => changeView({ cutaway: undefined }) },
  { label: "Remove the probe's sphere", run: () => changeView({ probe: undefined }) },
  { label: "Map debugger keys, or offset a second clock…", run: () => openDialog("log-options") },
];
