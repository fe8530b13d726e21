import type { ModelOptions } from "@dreamscope/core";
import { DEFAULT_SETTINGS, resolveSettings } from "@dreamscope/motion";
import { MODEL_DISTANCES, type ModelDistance } from "@dreamscope/workbench";
import { type FormEvent, type ReactElement, useState } from "react";
import { pickFiles } from "../../bindings/files";
import { useFeatureState, useRecording } from "../../bindings/use-studio";
import type { OpenRecording } from "../../model/recordings";
import type { OpenRequest } from "../../worker/protocol";
import { LinkSubject } from "../links";
import styles from "./compare.module.css";
import { ComparisonRequest } from "./second-run";

const DISTANCES = Object.keys(MODEL_DISTANCES) as ModelDistance[];

/** The files that the user last gave for a run whose capture the page did not hold. */
const givenFiles = new WeakMap<OpenRequest, OpenRequest>();

/** Where the capture itself is, if the page still holds it and not only the recording made from it. */
function captureOf({ request, manifest }: OpenRecording): OpenRequest | undefined {
  const { origin, files = [] } = request;
  const isSource = (path: string): boolean =>
    manifest.sources.some(({ name }) => name.split("/").includes(path.replace(/[?#].*|.*\//gs, "")));
  if (origin?.kind === "url" && isSource(origin.url)) return { origin, files };
  const isRaw = files.some(
    ({ name, file }) => isSource(name) || manifest.sources.some(({ bytes }) => bytes === file.size),
  );
  return isRaw && !origin ? { files } : givenFiles.get(request);
}

function settingsIn(form: FormData): ModelOptions {
  const typed = DISTANCES.map((key) => [key, Number(form.get(key))] as const);
  const all = [...typed, ["leashMode", form.get("leashMode")] as const];
  return Object.fromEntries(all.filter(([key, value]) => value !== DEFAULT_SETTINGS[key]));
}

export function WhatIfForm({ choose }: { choose: (request: OpenRequest) => void }): ReactElement {
  const comparisonRequest = useFeatureState(ComparisonRequest);
  const linkSubject = useFeatureState(LinkSubject);
  const recording = useRecording();
  const { options, sources } = recording.manifest;
  const [settings] = useState(() =>
    resolveSettings(
      comparisonRequest.requestedComparison$.value?.run.manifest.options.model ?? options.model,
    ),
  );
  const capture = captureOf(recording);

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const changed = { ...options, model: settingsIn(new FormData(event.currentTarget)) };
    const from = capture ?? { files: await pickFiles() };
    if (!from.origin && !from.files?.length) return;
    if (from.files?.some(({ file }) => sources.some(({ bytes }) => bytes === file.size))) {
      givenFiles.set(recording.request, from);
    }
    choose({
      ...from,
      options: changed,
      expected: { inputs: linkSubject.subject$.value?.data.inputs, options: changed },
    });
  }

  return (
    <form className={styles.source} aria-label="What if" onSubmit={submit}>
      <h3 className="heading">What if</h3>
      <p className="muted">Run this capture through the model again, with other settings.</p>
      <div className={styles.settings}>
        {DISTANCES.map((key) => (
          <label key={key} className="row">
            <span className="grow">{MODEL_DISTANCES[key]}</span>
            <input
              className={`field mono ${styles.number}`}
              name={key}
              type="number"
              min={0}
              step="any"
              required
              defaultValue={settings[key]}
            />
            <span className="muted">m</span>
          </label>
        ))}
        <label className="row">
          <span className="grow">Leash mode</span>
          <select className="field" name="leashMode" defaultValue={settings.leashMode}>
            <option>overwrite</option>
            <option>accumulate</option>
          </select>
        </label>
        <button type="submit" className="button">
          {capture ? "Compare the what-if" : "Choose the capture and compare…"}
        </button>
      </div>
      {!capture && <p className="muted">The model runs at import, so it needs {sources[0]?.name} itself.</p>}
    </form>
  );
}
