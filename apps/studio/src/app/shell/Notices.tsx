import { X } from "lucide-react";
import type { ReactElement } from "react";
import { useStudio } from "../../bindings/use-studio";
import { useValue } from "../../ui/use-value";
import styles from "./shell.module.css";

export function Notices(): ReactElement {
  const studio = useStudio();
  const notices = useValue(studio.notices.list$);
  return (
    <div className={styles.notices} role="status" aria-live="polite" aria-label="Notices">
      {notices.map((notice) => (
        <div key={notice.text} className={`row ${styles.notice}`} data-tone={notice.tone}>
          <span className="grow">{notice.text}</span>
          {notice.action && (
            <button
              type="button"
              className="button"
              onClick={() => {
                studio.notices.dismiss(notice);
                notice.action?.run();
              }}
            >
              {notice.action.label}
            </button>
          )}
          <button
            type="button"
            className="button icon quiet"
            aria-label="Dismiss"
            onClick={() => studio.notices.dismiss(notice)}
          >
            <X />
          </button>
        </div>
      ))}
    </div>
  );
}
