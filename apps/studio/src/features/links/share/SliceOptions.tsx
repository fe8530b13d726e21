import { formatId, playerGuidOf, toGuid } from "@dreamscope/core";
import type { SliceChoice } from "@dreamscope/evidence";
import { X } from "lucide-react";
import type { ReactElement } from "react";
import { useRecording, useStudio } from "../../../bindings/use-studio";
import type { DraftProps } from "./PlaceChoice";
import styles from "./share.module.css";
import { Tick } from "./Tick";

/** A list to pick from, and a slice of more would fit no link. */
const MOST_OFFERED = 500;

/** A box that the user has not touched shows what was taken to fit the link's length. */
export function SliceOptions({ draft, change, choice }: DraftProps & { choice?: SliceChoice }): ReactElement {
  const studio = useStudio();
  const { geometry } = useRecording();
  const { world } = studio.moment$.value;
  const added = draft.guids ?? [];
  const held = choice?.guids ?? [];
  const nameOf = (guid: number): string => studio.nameFor(toGuid(guid));
  const offered = [...world.entities.keys()].filter((guid) => !held.includes(guid)).slice(0, MOST_OFFERED);
  const player = playerGuidOf(world);
  return (
    <>
      <p className="muted">The link carries an exact slice of the data, of only these:</p>
      <ul className={styles.chips} aria-label="Entities in the slice">
        {held.map((guid) => (
          <li key={guid} className="badge" title={formatId(guid)}>
            <span className="truncate">{nameOf(guid)}</span>
            {added.includes(guid) && (
              <button
                type="button"
                aria-label={`Leave out ${nameOf(guid)}`}
                onClick={() => change({ guids: added.filter((each) => each !== guid) })}
              >
                <X />
              </button>
            )}
          </li>
        ))}
        {offered.length > 0 && (
          <li>
            <select
              className="field"
              aria-label="Add an entity to the slice"
              value=""
              onChange={({ target }) => change({ guids: [...added, Number(target.value)] })}
            >
              <option value="">Add an entity…</option>
              {offered.map((guid) => (
                <option key={guid} value={guid}>
                  {nameOf(guid)}
                </option>
              ))}
            </select>
          </li>
        )}
      </ul>
      <div className={styles.ticks}>
        {player !== undefined && !held.includes(player) && (
          <Tick
            checked={draft.player ?? choice?.player !== undefined}
            onChange={(on) => change({ player: on })}
          >
            Where the player is
          </Tick>
        )}
        <Tick checked={draft.sources ?? choice?.sources ?? false} onChange={(on) => change({ sources: on })}>
          Source packets and lines
        </Tick>
        {geometry.length > 0 && (
          <Tick checked={draft.geometry ?? true} onChange={(on) => change({ geometry: on })}>
            Nearby cells
          </Tick>
        )}
      </div>
    </>
  );
}
