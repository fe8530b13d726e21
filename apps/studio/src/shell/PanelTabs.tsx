import { Tabs } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import { useSession } from "../engine/session";
import { showPanel, useView } from "../engine/view";
import { PANELS } from "../panels";
import type { Panel } from "../panels/panel";
import { Guard } from "../ui/Guard";
import styles from "./shell.module.css";

interface Props {
  readonly area: Panel["area"];
  readonly label: string;
  /** Shown in the tab bar, after the tabs. */
  readonly children?: ReactNode;
}

export function PanelTabs({ area, label, children }: Props): ReactElement {
  const session = useSession();
  const chosen = useView((view) => view.panels[area]);
  const panels = PANELS.filter(
    (panel) => panel.area === area && (panel.id === chosen || (panel.appliesTo?.(session) ?? true)),
  );
  const shown = panels.find((panel) => panel.id === chosen) ?? panels[0];
  return (
    <Tabs.Root asChild value={shown?.id} onValueChange={(id) => showPanel(area, id)}>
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
