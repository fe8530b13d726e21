import type { ReactElement } from "react";
import { useStudio, useView } from "../../bindings/use-studio";
import { PinnedValues } from "../links";
import { EntityDetails, EntityHeading } from "./EntityDetails";
import styles from "./inspector.module.css";

function Heading(): ReactElement {
  const studio = useStudio();
  const item = useView((view) => view.item);
  const entity = useView((view) => view.entity);
  const [ofItem] = studio.contributions.all("itemInspectors");
  if (ofItem && item !== undefined) return <ofItem.Heading guid={item} />;
  return entity === undefined ? <h2>Inspector</h2> : <EntityHeading guid={entity} />;
}

function Details(): ReactElement {
  const studio = useStudio();
  const item = useView((view) => view.item);
  const entity = useView((view) => view.entity);
  const [ofItem] = studio.contributions.all("itemInspectors");
  if (ofItem && item !== undefined) return <ofItem.Details guid={item} />;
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
