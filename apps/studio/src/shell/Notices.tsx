import { X } from "lucide-react";
import type { ReactElement } from "react";
import { dismiss, notices$ } from "../engine/notices";
import { useValue } from "../engine/use-value";
import styles from "./shell.module.css";

export function Notices(): ReactElement {
  const notices = useValue(notices$);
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
                dismiss(notice);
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
            onClick={() => dismiss(notice)}
          >
            <X />
          </button>
        </div>
      ))}
    </div>
  );
}
