import { formatId, length, type Place, subtract, type Vec3 } from "@dreamscope/core";
import type { ReactElement } from "react";
import styles from "./probe.module.css";

/** A pasted centre that is near nothing as a landblock-local point, and the places that it is in cells' frames. */
export interface Pasted {
  readonly point: Vec3;
  readonly places: readonly Place[];
}

interface Props extends Pasted {
  readonly centre: Place;
  readonly onChoose: (centre: Place) => void;
}

/** Rounding to float32 moves a point by far less. */
const SAME_POINT = 0.001;

/** Says in which frame a pasted centre was read, and offers the others, until the sphere is moved elsewhere. */
export function PastedFrame({ point, places, centre, onChoose }: Props): ReactElement | null {
  const choices = [...places, { ...point, cell: centre.cell }];
  const chosen = choices.findIndex((place) => length(subtract(place, centre)) < SAME_POINT);
  if (chosen < 0) return null;
  return (
    <label className={`row ${styles.across}`}>
      <span className="muted">Read as</span>
      <select
        className="field grow"
        value={chosen}
        onChange={({ target }) => onChoose(choices[Number(target.value)] ?? centre)}
      >
        {places.map(({ cell }, index) => (
          <option key={cell} value={index}>
            local to cell {formatId(cell)}
          </option>
        ))}
        <option value={places.length}>local to the landblock</option>
      </select>
    </label>
  );
}
