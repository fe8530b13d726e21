import { formatId, type ObjectPlacement } from "@dreamscope/core";
import { type Solid, translationOf, yawOf } from "@dreamscope/geometry";
import { type FormEvent, type ReactElement, useState } from "react";
import { Dialog } from "../../bindings/Dialog";
import { useFeatureState, useRecording, useStudio } from "../../bindings/use-studio";
import { formatVec } from "../../ui/format";
import { typedNumber, typedPoint } from "../../ui/typed-numbers";
import styles from "./cells.module.css";
import { dumpsOf } from "./geometry";
import { moverOf } from "./mover";
import { Placing, place, removePlacement } from "./placing";

const BY_NUMBERS = "numbers";

const numbersOf = (solid: Solid | undefined): { origin: string; yaw: string } =>
  solid
    ? {
        origin: formatVec(translationOf(solid.transform), 4).slice(1, -1),
        yaw: String(yawOf(solid.transform)),
      }
    : { origin: "", yaw: "0" };

function PlaceForm({ object }: { object: number }): ReactElement {
  const studio = useStudio();
  const { cells, objects } = dumpsOf(useRecording());
  const earlier = useRecording().manifest.options.placements?.findLast((each) => each.object === object);
  const standing = objects.find(({ id }) => id === object);
  const [model, setModel] = useState(() => {
    const bodyCell = moverOf(studio.moment$.value.world, studio.view$.value.entity)?.body?.place.cell;
    if (standing) return cells.find(({ cell }) => earlier && "asCell" in earlier && cell === earlier.asCell);
    return cells.find(({ cell }) => cell === bodyCell) ?? cells[0];
  });
  const [typed, setTyped] = useState(numbersOf(standing ?? model));
  const [origin, yaw] = [typedPoint(typed.origin), typedNumber(typed.yaw)];
  const byNumbers = origin && yaw !== undefined ? { object, ...origin, yaw } : undefined;
  const placement: ObjectPlacement | undefined = model ? { object, asCell: model.cell } : byNumbers;

  function chooseModel(id: string): void {
    const cell = cells.find((each) => String(each.id) === id);
    setModel(cell);
    if (cell) setTyped(numbersOf(cell));
  }
  function type(change: Partial<typeof typed>): void {
    setModel(undefined);
    setTyped({ ...typed, ...change });
  }
  function submit(event: FormEvent): void {
    event.preventDefault();
    if (!placement) return;
    studio.shell.closeDialog();
    place(studio, placement).catch(studio.notices.reportError);
  }
  function remove(): void {
    studio.shell.closeDialog();
    removePlacement(studio, object).catch(studio.notices.reportError);
  }

  return (
    <form className="stack" onSubmit={submit}>
      <label className={styles.labelled}>
        Stands
        <select
          className="field"
          value={model?.id ?? BY_NUMBERS}
          onChange={({ target }) => chooseModel(target.value)}
        >
          {cells.map(({ id }) => (
            <option key={id} value={id}>
              as cell {formatId(id)}
            </option>
          ))}
          <option value={BY_NUMBERS}>by numbers</option>
        </select>
      </label>
      <label className={styles.labelled}>
        Origin
        <input
          className="field mono"
          placeholder="x, y, z in the landblock, in metres"
          aria-invalid={typed.origin !== "" && !origin}
          value={typed.origin}
          onChange={({ target }) => type({ origin: target.value })}
        />
      </label>
      <label className={styles.labelled}>
        Yaw
        <input
          className="field mono"
          aria-invalid={yaw === undefined}
          value={typed.yaw}
          onChange={({ target }) => type({ yaw: target.value })}
        />
      </label>
      <div className="row">
        <span className={`grow ${placement ? "muted" : "warn"}`} role="status">
          {placement
            ? "Yaw is in degrees, anticlockwise seen from above."
            : "Give three numbers for the origin and one for the yaw."}
        </span>
        {standing && (
          <button type="button" className="button" onClick={remove}>
            Remove
          </button>
        )}
        <button type="submit" className="button primary" disabled={!placement}>
          Place
        </button>
      </div>
    </form>
  );
}

export default function PlaceDialog(): ReactElement {
  const placing = useFeatureState(Placing);
  const { unplaced, objects } = dumpsOf(useRecording());
  const ids = [...unplaced.map(({ object }) => object), ...objects.map(({ id }) => id)];
  const [object, setObject] = useState(placing.placing$.value ?? ids[0]);
  return (
    <Dialog title="Place an object">
      {object === undefined ? (
        <p>This recording has no object dump. Add a .gfxobj.json file to it first.</p>
      ) : (
        <>
          <p className="muted">
            An object dump does not say where the object stands. A building's shell usually stands as its
            cells do.
          </p>
          <label className={styles.labelled}>
            Object
            <select
              className="field mono"
              value={object}
              onChange={({ target }) => setObject(Number(target.value))}
            >
              {ids.map((id) => (
                <option key={id} value={id}>
                  {formatId(id)}
                </option>
              ))}
            </select>
          </label>
          <PlaceForm key={object} object={object} />
        </>
      )}
    </Dialog>
  );
}
