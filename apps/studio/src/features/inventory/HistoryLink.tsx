import type { Entity } from "@dreamscope/core";
import type { ReactElement } from "react";
import { useMoment, useStudio } from "../../bindings/use-studio";
import styles from "./inventory.module.css";

/** Leads from an entity to the same object as an item. */
export function HistoryLink({ entity: { guid } }: { entity: Entity }): ReactElement | null {
  const studio = useStudio();
  if (!useMoment(({ world }) => world.items.has(guid))) return null;
  return (
    <p className={styles.banner}>
      <button type="button" className="link" onClick={() => studio.view.change({ item: guid })}>
        Show it as an item, with its history
      </button>
    </p>
  );
}
