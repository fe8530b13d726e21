import type { ReactElement, ReactNode } from "react";
import styles from "./start.module.css";

export function CardSection({
  title,
  tag,
  children,
}: {
  title: string;
  tag?: string;
  children: ReactNode;
}): ReactElement {
  return (
    <section className="stack" aria-label={title}>
      <div className="row">
        <h3 className="heading">{title}</h3>
        {tag && <span className="badge muted">{tag}</span>}
      </div>
      <ul className={styles.cards}>{children}</ul>
    </section>
  );
}

interface CardProps {
  readonly title: string;
  readonly about: string;
  readonly onOpen: () => void;
  /** A second, small button. */
  readonly corner?: ReactNode;
}

export function Card({ title, about, onOpen, corner }: CardProps): ReactElement {
  return (
    <li>
      <button type="button" className={styles.card} onClick={onOpen}>
        <strong>{title}</strong>
        <span className="muted">{about}</span>
      </button>
      {corner && <span className={styles.corner}>{corner}</span>}
    </li>
  );
}
