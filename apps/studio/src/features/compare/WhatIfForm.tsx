import { CLIENTS, type Client, type ImportOptions, type ModelOptions } from "@dreamscope/core";
import { clientOf, DEFAULT_SETTINGS, resolveSettings } from "@dreamscope/motion";
import { MODEL_DISTANCES, type ModelDistance, refusedModelSettings } from "@dreamscope/workbench";
import { type FormEvent, type ReactElement, useId, useState } from "react";
import { useFeatureState, useRecording } from "../../bindings/use-studio";
import { typedNumber } from "../../ui/typed-numbers";
import { CLIENT_NAMES } from "../import-options";
import { hasSameSources, SourceFiles, timedSources } from "../opening";
import styles from "./compare.module.css";
import { ComparisonRequest } from "./request";

const DISTANCES = Object.keys(MODEL_DISTANCES) as ModelDistance[];

function settingsIn(form: FormData): ModelOptions {
  const typed = DISTANCES.map((key) => [key, typedNumber(String(form.get(key))) ?? Number.NaN]);
  return Object.fromEntries([...typed, ["leashMode", form.get("leashMode")]]);
}

const withoutDefaults = (model: ModelOptions): ModelOptions =>
  Object.fromEntries(
    Object.entries(model).filter(([key, value]) => value !== DEFAULT_SETTINGS[key as keyof ModelOptions]),
  );

export function WhatIfForm({ choose }: { choose: (change: ImportOptions) => void }): ReactElement {
  const id = useId();
  const recording = useRecording();
  const { manifest } = recording;
  const ofB = useFeatureState(ComparisonRequest).requestedComparison$.value?.run.manifest;
  // The form starts from the what-if on screen, if there is one.
  const shown = ofB && hasSameSources(manifest, ofB) ? ofB : manifest;
  const settings = resolveSettings(shown.options.model);
  const hasCapture = useFeatureState(SourceFiles).areAtHand(recording);
  const [refused, setRefused] = useState<ReturnType<typeof refusedModelSettings>>([]);

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const model = settingsIn(form);
    const client = form.get("client") as Client;
    const mistakes = refusedModelSettings(model);
    setRefused(mistakes);
    if (mistakes[0]) event.currentTarget.querySelector<HTMLElement>(`[name=${mistakes[0].setting}]`)?.focus();
    else choose({ model: withoutDefaults(model), ...(client !== clientOf(manifest) && { client }) });
  }

  return (
    <form className={styles.source} aria-label="What if" onSubmit={submit}>
      <h3 className="heading">What if</h3>
      <p className="muted">Run this capture through the model again, with other settings.</p>
      <div className={styles.settings}>
        {DISTANCES.map((key) => {
          const isRefused = refused.some(({ setting }) => setting === key);
          return (
            <label key={key} className="row">
              <span className="grow">{MODEL_DISTANCES[key]}</span>
              <input
                className={`field mono ${styles.number}`}
                name={key}
                inputMode="decimal"
                autoComplete="off"
                aria-invalid={isRefused}
                aria-describedby={isRefused ? id : undefined}
                defaultValue={settings[key]}
              />
              <span className="muted">m</span>
            </label>
          );
        })}
        <label className="row">
          <span className="grow">Leash mode</span>
          <select className="field" name="leashMode" defaultValue={settings.leashMode}>
            <option>overwrite</option>
            <option>accumulate</option>
          </select>
        </label>
        <label className="row">
          <span className="grow">Client's rules</span>
          <select className="field" name="client" defaultValue={clientOf(shown)}>
            {CLIENTS.map((client) => (
              <option key={client} value={client}>
                {CLIENT_NAMES[client]}
              </option>
            ))}
          </select>
        </label>
      </div>
      {refused.length > 0 && (
        <p id={id} className="bad" role="alert">
          {refused.map(({ message }) => message).join(" ")}
        </p>
      )}
      <div className="row">
        <span className="muted grow">
          {!hasCapture &&
            `The model runs at import, so it needs ${timedSources(manifest)
              .map(({ name }) => name)
              .join(", ")} itself.`}
        </span>
        <button type="submit" className="button">
          {hasCapture ? "Compare the what-if" : "Choose the capture and compare…"}
        </button>
      </div>
    </form>
  );
}
