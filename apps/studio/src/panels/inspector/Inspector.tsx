import type { ReactElement } from "react";
import { useView } from "../../engine/view";
import { PinnedValues } from "../../links/PinnedValues";
import { ItemDetails, ItemHeading } from "../inventory/ItemDetails";
import { EntityDetails, EntityHeading } from "./EntityDetails";
import styles from "./inspector.module.css";

function Heading(): ReactElement {
  const item = useView((view) => view.item);
  const entity = useView((view) => view.entity);
  if (item !== undefined) return <ItemHeading guid={item} />;
  return entity === undefined ? <h2>Inspector</h2> : <EntityHeading guid={entity} />;
}

function Details(): ReactElement {
  const item = useView((view) => view.item);
  const entity = useView((view) => view.entity);
  if (item !== undefined) return <ItemDetails guid={item} />;
  if (entity !== undefined) return <EntityDetails guid={entity} />;
  return <p className="empty">Select an entity or an item, in a list, the scene or the timeline.</p>;
}

export function Inspector(): ReactElement {
  return (
    <section className={styles.inspector} aria-label="Inspector">
      <div className={styles.head}>
        <Heading />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className={styles.body} tabIndex={0}>
        <PinnedValues />
        <Details />
      </div>
    </section>
  );
}
