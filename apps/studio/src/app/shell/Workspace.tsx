import { lazy, type ReactElement, useSyncExternalStore } from "react";
import { Group, Panel, Separator, useDefaultLayout } from "react-resizable-panels";
import { Guard } from "../../bindings/Guard";
import { Slots } from "../../bindings/Slots";
import { useStudio } from "../../bindings/use-studio";
import { Inspector } from "../../features/inspector";
import { PanelTabs } from "./PanelTabs";
import styles from "./shell.module.css";

const SceneView = lazy(() => import("../../scene/SceneView"));

const narrow = matchMedia("(max-width: 820px)");

function onWidthChange(notify: () => void): () => void {
  narrow.addEventListener("change", notify);
  return () => narrow.removeEventListener("change", notify);
}

function Contributed({ to }: { to: "sceneOverlays" | "dockControls" }): ReactElement {
  return <Slots of={useStudio().contributions.all(to)} />;
}

const lists = <PanelTabs area="left" label="Lists" />;
const scene = (
  <section className={styles.scene} aria-label="Scene">
    <Guard name="The scene">
      <SceneView />
    </Guard>
    <Contributed to="sceneOverlays" />
  </section>
);
const inspector = (
  <Guard name="The inspector">
    <Inspector />
  </Guard>
);
const dock = (
  <PanelTabs area="bottom" label="Over time">
    <Contributed to="dockControls" />
  </PanelTabs>
);

function Resizable(): ReactElement {
  const studio = useStudio();
  const rows = useDefaultLayout({
    id: "rows",
    storage: studio.preferences,
    onlySaveAfterUserInteractions: true,
  });
  const columns = useDefaultLayout({
    id: "columns",
    storage: studio.preferences,
    onlySaveAfterUserInteractions: true,
  });
  return (
    <main className={styles.workspace}>
      <Group orientation="vertical" {...rows}>
        <Panel id="top" minSize={160}>
          <Group {...columns}>
            <Panel id="lists" defaultSize={272} minSize={180} collapsible>
              {lists}
            </Panel>
            <Separator className={styles.separator} aria-label="Width of the lists" />
            <Panel id="scene" minSize={240}>
              {scene}
            </Panel>
            <Separator className={styles.separator} aria-label="Width of the inspector" />
            <Panel id="inspector" defaultSize={352} minSize={260} collapsible>
              {inspector}
            </Panel>
          </Group>
        </Panel>
        <Separator className={styles.separator} aria-label="Height of the timeline" />
        <Panel id="dock" defaultSize="32%" minSize={40}>
          {dock}
        </Panel>
      </Group>
    </main>
  );
}

export function Workspace(): ReactElement {
  const stacked = useSyncExternalStore(onWidthChange, () => narrow.matches);
  if (!stacked) return <Resizable />;
  return (
    <main className={styles.stacked}>
      {scene}
      {inspector}
      {dock}
      {lists}
    </main>
  );
}
