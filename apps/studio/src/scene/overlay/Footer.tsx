import { ARMS } from "@dreamscope/core";
import { Popover } from "radix-ui";
import type { CSSProperties, ReactElement } from "react";
import { useFeatureState, useRecording } from "../../bindings/use-studio";
import { ArmTag } from "../../ui/ArmTag";
import { useValue } from "../../ui/use-value";
import type { LegendEntry } from "../layers/layer";
import styles from "../scene.module.css";
import { SceneState } from "../scene-state";
import { useShownLayers } from "./use-layers";

function Entry({ label, colour, shape, glyph }: LegendEntry): ReactElement {
  const ink = { "--ink": colour.startsWith("#") ? colour : `var(--${colour})` } as CSSProperties;
  return (
    <li className="row">
      <span className={styles.swatch} aria-hidden>
        <span data-shape={shape} style={ink}>
          {glyph}
        </span>
      </span>
      {label}
    </li>
  );
}

function Legend(): ReactElement {
  return (
    <>
      {useShownLayers()
        .toReversed()
        .map(
          ({ id, label, legend }) =>
            legend && (
              <section key={id}>
                <h2 className="heading">{label}</h2>
                <ul>
                  {legend.map((entry) => (
                    <Entry key={entry.label} {...entry} />
                  ))}
                </ul>
              </section>
            ),
        )}
    </>
  );
}

function Caption(): ReactElement {
  const sceneState = useFeatureState(SceneState);
  return <p className={styles.caption}>{useValue(sceneState.caption$)}</p>;
}

export function Footer(): ReactElement {
  const { directory } = useRecording();
  return (
    <div className={styles.footer} data-covers>
      <Caption />
      <div className={`${styles.card} ${styles.key}`}>
        <Popover.Root>
          <Popover.Trigger className="link">Legend</Popover.Trigger>
          <Popover.Portal>
            <Popover.Content
              className={styles.legend}
              aria-label="Legend"
              side="top"
              align="start"
              sideOffset={8}
              collisionPadding={6}
            >
              <Legend />
            </Popover.Content>
          </Popover.Portal>
        </Popover.Root>
        {ARMS.filter((arm) => directory.arms[arm]).map((arm) => (
          <ArmTag key={arm} arm={arm} />
        ))}
      </div>
    </div>
  );
}
