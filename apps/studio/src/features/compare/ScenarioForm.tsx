import type { ScenarioRef } from "@dreamscope/evidence";
import { DEFAULT_SCENARIO, SCENARIOS } from "@dreamscope/fixtures";
import { type FormEvent, type ReactElement, useState } from "react";
import { useRecording } from "../../bindings/use-studio";
import type { OpenRequest } from "../../worker/protocol";
import styles from "./compare.module.css";

/** Starts as run A's own scenario without a fault, so that one change makes the comparison. */
export function ScenarioForm({ choose }: { choose: (request: OpenRequest) => void }): ReactElement {
  const { origin } = useRecording().request;
  const [scenario, setScenario] = useState<ScenarioRef>(
    origin?.kind === "scenario" ? { ...origin.scenario, fault: undefined } : { name: DEFAULT_SCENARIO },
  );
  const faults = SCENARIOS.find(({ name }) => name === scenario.name)?.faults ?? [];
  function submit(event: FormEvent): void {
    event.preventDefault();
    choose({ origin: { kind: "scenario", scenario } });
  }
  return (
    <form className={styles.source} aria-label="A scenario" onSubmit={submit}>
      <h3 className="heading">A scenario</h3>
      <div className="row">
        <select
          className="field grow"
          aria-label="Scenario"
          value={scenario.name}
          onChange={({ target }) => setScenario({ name: target.value, seed: scenario.seed })}
        >
          {SCENARIOS.map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
        <select
          className="field grow"
          aria-label="Fault"
          value={scenario.fault ?? ""}
          onChange={({ target }) => setScenario({ ...scenario, fault: target.value || undefined })}
        >
          <option value="">No fault</option>
          {faults.map((fault) => (
            <option key={fault}>{fault}</option>
          ))}
        </select>
        <input
          className={`field ${styles.number}`}
          type="number"
          aria-label="Seed"
          placeholder="seed"
          value={scenario.seed ?? ""}
          onChange={({ target }) =>
            setScenario({ ...scenario, seed: target.value === "" ? undefined : target.valueAsNumber })
          }
        />
        <button type="submit" className="button">
          Compare
        </button>
      </div>
    </form>
  );
}
