import { Tabs } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import type { Panel } from "../../bindings/contributions";
import { Guard } from "../../bindings/Guard";
import { useRecording, useStudio, useView } from "../../bindings/use-studio";
import styles from "./shell.module.css";

interface Props {
  readonly area: Panel["area"];
  readonly label: string;
  /** Shown in the tab bar, after the tabs. */
  readonly children?: ReactNode;
}

export function PanelTabs({ area, label, children }: Props): ReactElement {
  const studio = useStudio();
  const recording = useRecording();
  const chosen = useView((view) => view.panels[area]);
  const panels = studio.contributions
    .all("panels")
    .filter(
      (panel) => panel.area === area && (panel.id === chosen || (panel.appliesTo?.(recording) ?? true)),
    );
  const shown = panels.find((panel) => panel.id === chosen) ?? panels[0];
  return (
    <Tabs.Root asChild value={shown?.id} onValueChange={(id) => studio.view.showPanel(area, id)}>
      <section className={styles.tabs} aria-label={label}>
        <div className={styles.tabBar}>
          <Tabs.List className={styles.tabList} aria-label={label}>
            {panels.map(({ id, title, Badge }) => (
              <Tabs.Trigger key={id} value={id} className={styles.tab}>
                {title} {Badge && <Badge />}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          {children}
        </div>
        {shown && (
          <Tabs.Content key={shown.id} value={shown.id} className={styles.tabContent} tabIndex={-1}>
            <Guard name={shown.title}>
              <shown.Content />
            </Guard>
          </Tabs.Content>
        )}
      </section>
    </Tabs.Root>
  );
}
