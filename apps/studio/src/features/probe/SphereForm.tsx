import { NO_CELL, type Vec3, ZERO } from "@dreamscope/core";
import { cellLocalReadings, centroidOf, solidsOf } from "@dreamscope/geometry";
import { Focus } from "lucide-react";
import { type KeyboardEvent, type ReactElement, useState } from "react";
import { useStudio, useView } from "../../bindings/use-studio";
import type { Studio } from "../../model/studio";
import { formatNumber } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { typedNumber, typedPoint } from "../../ui/typed-numbers";
import { useGeometry, useMover } from "../cells";
import { lookAtProbes } from "./layer";
import { type Pasted, PastedFrame } from "./PastedFrame";
import styles from "./probe.module.css";
import { bodySphere, inLandblock, linkable, type PlacedSphere, USUAL_RADIUS } from "./sphere";

const setProbe = (studio: Studio, sphere: PlacedSphere | undefined): void =>
  studio.view.change({ probe: sphere && linkable(sphere) });

const NUDGE_METRES = 0.01;

interface FieldProps {
  readonly label: string;
  readonly value: number | undefined;
  /** Takes the text, or says that it cannot. */
  readonly accept: (text: string) => boolean;
}

/** Shows the live value, except while the user's own text is in it. Up and down nudge it. */
function NumberField({ label, value, accept }: FieldProps): ReactElement {
  const [draft, setDraft] = useState<{ text: string; valid: boolean }>();
  function nudge(press: KeyboardEvent): void {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[press.key];
    if (direction === undefined || value === undefined) return;
    press.preventDefault();
    setDraft(undefined);
    accept(formatNumber(value + direction * NUDGE_METRES * (press.shiftKey ? 10 : 1), 4));
  }
  return (
    <label className={styles.number}>
      <span className="muted">{label}</span>
      <input
        className="field mono"
        aria-label={`Probe ${label}`}
        aria-invalid={draft?.valid === false}
        autoComplete="off"
        value={draft?.text ?? (value === undefined ? "" : formatNumber(value, 4))}
        onChange={({ target }) => setDraft({ text: target.value, valid: accept(target.value) })}
        onKeyDown={nudge}
        onBlur={() => setDraft(undefined)}
      />
    </label>
  );
}

export function SphereForm({ sphere }: { sphere: PlacedSphere | undefined }): ReactElement {
  const studio = useStudio();
  const isOwn = useView((view) => view.probe !== undefined);
  const mover = useMover();
  const [foot, head] = [bodySphere(studio, mover, "foot"), bodySphere(studio, mover, "head")];
  const scene = useGeometry();
  const [pasted, setPasted] = useState<Pasted>();
  const solid = solidsOf(scene).find(({ bounds }) => bounds);
  const middle = solid?.bounds ? centroidOf([solid.bounds.min, solid.bounds.max]) : ZERO;
  const base =
    sphere ?? inLandblock(studio, { radius: USUAL_RADIUS, centre: middle }, solid?.cell ?? NO_CELL);

  /** A log prints a sphere in its cell's frame. */
  function acceptPasted(point: Vec3): void {
    const places = cellLocalReadings(scene, { ...point, cell: base.centre.cell });
    const bodyCell = mover?.body?.place.cell;
    const [first] = places.toSorted((a, b) => Number(b.cell === bodyCell) - Number(a.cell === bodyCell));
    setPasted(first && { point, places });
    setProbe(studio, { ...base, centre: first ?? { ...point, cell: base.centre.cell } });
  }
  const acceptAxis = (axis: "x" | "y" | "z") => (text: string) => {
    const number = typedNumber(text);
    const point = number === undefined ? typedPoint(text) : undefined;
    if (point) acceptPasted(point);
    else if (number !== undefined) {
      setPasted(undefined);
      setProbe(studio, { ...base, centre: { ...base.centre, [axis]: number } });
    }
    return number !== undefined || point !== undefined;
  };
  function acceptRadius(text: string): boolean {
    const radius = typedNumber(text) ?? 0;
    if (radius > 0) setProbe(studio, { ...base, radius });
    return radius > 0;
  }

  return (
    <fieldset className={styles.form} aria-label="Sphere">
      <div className={styles.sources}>
        <button
          type="button"
          className="button"
          aria-pressed={!isOwn && foot !== undefined}
          disabled={!foot}
          onClick={() => setProbe(studio, undefined)}
        >
          Follow foot
        </button>
        <button type="button" className="button" disabled={!head} onClick={() => setProbe(studio, head)}>
          Take head
        </button>
        {sphere ? (
          <IconButton label="Look at the probe" onClick={() => lookAtProbes(studio)}>
            <Focus />
          </IconButton>
        ) : (
          <button type="button" className="button" onClick={() => setProbe(studio, base)}>
            New
          </button>
        )}
      </div>
      {(["x", "y", "z"] as const).map((axis) => (
        <NumberField key={axis} label={axis} value={sphere?.centre[axis]} accept={acceptAxis(axis)} />
      ))}
      <NumberField label="r" value={sphere?.radius} accept={acceptRadius} />
      {pasted && sphere && (
        <PastedFrame
          {...pasted}
          centre={sphere.centre}
          onChoose={(centre) => setProbe(studio, { ...base, centre })}
        />
      )}
      <label className={`row ${styles.across}`}>
        <input
          type="checkbox"
          checked={sphere?.airborne ?? false}
          onChange={({ target }) => setProbe(studio, { ...base, airborne: target.checked })}
        />
        Landing: slopes up to 85°
      </label>
      <p className={`muted ${styles.across}`}>
        {!isOwn && foot && mover?.resolve?.radius === undefined
          ? "The source gives no radius, so this is its setup's or, with none, a player's usual one."
          : "Drag its centre in the scene, type, or paste a vector from a log."}
      </p>
    </fieldset>
  );
}
