import { Mountain, X } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useFeatureState, useRecordingState, useStudio } from "../../../bindings/use-studio";
import { IconButton } from "../../../ui/IconButton";
import { useValue } from "../../../ui/use-value";
import { useWorld, WorldState } from "../world-state";
import { GameDataChoice } from "./choice";

export function GameDataButton(): ReactElement {
  const { shell } = useStudio();
  const isChosen = useValue(useFeatureState(GameDataChoice).chosen$) !== null;
  return (
    <button type="button" className="button" onClick={() => shell.openDialog("game-data")}>
      <Mountain /> {isChosen ? "Game data: in use" : "Game data…"}
    </button>
  );
}

/** Asks for the click that remembered files need, or says what a link lacks. */
export function GameDataBanner(): ReactElement | null {
  const choice = useFeatureState(GameDataChoice);
  const [waiting] = useValue(choice.awaitingPermission$);
  const shortfall = useValue(useRecordingState(WorldState).shortfall$);
  const basis = useWorld()?.basis;
  const [hidden, setHidden] = useState<string>();
  const drawn =
    basis === "polygons"
      ? "Only the link's own polygons are drawn, and its pinned probes are checked on those alone."
      : "";
  const text = shortfall
    ? `${shortfall.replace(/^the /, "The ")}. ${drawn}`
    : waiting && basis !== "built-in" && `The browser needs your permission to read ${waiting.name} again.`;
  if (!text || text === hidden) return null;
  return (
    <aside className="row world-banner" aria-label="The game's data">
      <p className="grow muted">{text}</p>
      {waiting ? (
        <button type="button" className="button" onClick={() => choice.allow()}>
          Show the world
        </button>
      ) : (
        <GameDataButton />
      )}
      <IconButton quiet label="Hide this note" onClick={() => setHidden(text)}>
        <X />
      </IconButton>
    </aside>
  );
}
