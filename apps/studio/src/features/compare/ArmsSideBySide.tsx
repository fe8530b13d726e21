import type { Client, Entity, EventOf } from "@dreamscope/core";
import { clientOf, explainRoute, type RouteTest } from "@dreamscope/motion";
import type { ReactElement } from "react";
import { useFeatureState, useMoment, useRecording, useView } from "../../bindings/use-studio";
import { ArmTag } from "../../ui/ArmTag";
import { formatCount } from "../../ui/format";
import { ARM_STYLES } from "../../ui/theme";
import { useValue } from "../../ui/use-value";
import styles from "./compare.module.css";
import type { Lineup } from "./outcome";
import { RunBFollower } from "./run-b-follower";

type Explained = ReturnType<typeof explainRoute> & { readonly route: EventOf<"route"> };

function explain({ route, accepted }: Entity, client: Client): Explained | undefined {
  return (
    route && { ...explainRoute(route, accepted?.frame === route.frame ? accepted : undefined, client), route }
  );
}

const inWords = (verdict: string): string =>
  Object.entries(ARM_STYLES).reduce((text, [arm, { label }]) => text.replace(arm, label), verdict);

function answerOf({ input, threshold, passed }: RouteTest): string {
  if (passed === undefined || !threshold) return input;
  return `${input} ${passed ? threshold : threshold.replace("<", "≥").replace("≤", ">")}`;
}

function ArmCell({ side }: { side: Explained }): ReactElement {
  const { route, expectedArm, verdict } = side;
  const disagrees = expectedArm !== undefined && route.arm !== expectedArm;
  return (
    <td>
      {route.arm ? <ArmTag arm={route.arm} /> : "No arm"}{" "}
      <span className="muted">{route.armModelled ? "modelled" : route.provenance}</span>
      <p className={disagrees ? "bad" : "muted"}>
        {disagrees && "The decision table says otherwise: "}
        {inWords(verdict)}
      </p>
    </td>
  );
}

function TestCell({ test }: { test?: RouteTest }): ReactElement {
  if (!test) return <td className="muted">not asked</td>;
  return (
    <td>
      <span className="mono">{answerOf(test)}</span>{" "}
      {test.decisive && <span className="badge warn">decides</span>}
    </td>
  );
}

/** The tests behind the selection's newest arm in each run. It shows only where the arms differ. */
export function ArmsSideBySide({ lineup: { matching, run } }: { lineup: Lineup }): ReactElement | null {
  const { manifest } = useRecording();
  const guid = useView((view) => (view.item === undefined ? view.entity : undefined));
  const guidInB = guid && matching.inB(guid);
  const inA = useMoment(({ world }) => guid && world.entities.get(guid));
  const inB = useValue(
    useFeatureState(RunBFollower).runB$,
    (runB) => guidInB && runB?.world.entities.get(guidInB),
  );
  if (!inA || !inB || inA.route?.arm === inB.route?.arm) return null;
  const [a, b] = [explain(inA, clientOf(manifest)), explain(inB, clientOf(run.manifest))];
  if (!a || !b) return null;
  const testOf = ({ tests }: Explained, label: string): RouteTest | undefined =>
    tests.find((test) => test.label === label);
  const rows = [...new Set([...a.tests, ...b.tests].map(({ label }) => label))].map((label) => {
    const [ofA, ofB] = [testOf(a, label), testOf(b, label)];
    return { label, ofA, ofB, differs: ofA !== undefined && ofB !== undefined && ofA.passed !== ofB.passed };
  });
  return (
    <table className={`table ${styles.arms}`} aria-label="Why this arm, in both runs">
      <thead>
        <tr>
          <th>Why this arm</th>
          <th>
            <span className={styles.a}>A</span> packet at frame {formatCount(a.route.frame)}
          </th>
          <th>
            <span className={styles.b}>B</span> packet at frame {formatCount(b.route.frame)}
          </th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <th scope="row">Arm</th>
          <ArmCell side={a} />
          <ArmCell side={b} />
        </tr>
        {rows
          .sort((one, other) => Number(other.differs) - Number(one.differs))
          .map(({ label, ofA, ofB, differs }) => (
            <tr key={label} data-differs={differs}>
              <th scope="row">{label}</th>
              <TestCell test={ofA} />
              <TestCell test={ofB} />
            </tr>
          ))}
      </tbody>
    </table>
  );
}
