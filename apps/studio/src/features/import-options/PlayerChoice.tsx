import type { ReactElement } from "react";
import { useRecording, useStudio } from "../../bindings/use-studio";
import { followedPlayerOf, followPlayer, playersOf } from "./players";

export function PlayerChoice(): ReactElement | null {
  const studio = useStudio();
  const { manifest } = useRecording();
  const players = playersOf(manifest);
  if (players.length < 2) return null;
  function choose(value: string): void {
    const player = players.find(({ guid }) => String(guid) === value);
    if (player) followPlayer(studio, player).catch(studio.notices.reportError);
  }
  return (
    <label className="row">
      Player to follow
      <select
        className="field grow"
        title={`This capture holds ${players.length} clients. Choose whose session to see.`}
        value={followedPlayerOf(manifest)}
        onChange={({ target }) => choose(target.value)}
      >
        {players.map(({ guid, label }) => (
          <option key={guid} value={guid}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}
