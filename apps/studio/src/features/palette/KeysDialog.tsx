import type { ReactElement } from "react";
import { Dialog } from "../../bindings/Dialog";
import { useStudio } from "../../bindings/use-studio";
import { commandsByHeading } from "../../model/commands";
import { keyLabel } from "../../ui/keys";
import styles from "../../ui/palette.module.css";

export function KeysDialog(): ReactElement {
  const studio = useStudio();
  const groups = commandsByHeading(studio).filter(([, commands]) => commands.some(({ key }) => key));
  return (
    <Dialog title="Keys" wide>
      <div className={styles.keys}>
        {groups.map(([heading, commands]) => (
          <section key={heading}>
            <h3 className="heading">{heading}</h3>
            <ul>
              {commands.map(
                ({ label, key }) =>
                  key && (
                    <li key={label} className="row">
                      <span className="grow">{label}</span> <kbd>{keyLabel(key)}</kbd>
                    </li>
                  ),
              )}
            </ul>
          </section>
        ))}
      </div>
      <p className="muted">
        Keys follow the character, whatever the layout, and are ignored while you type. On the timeline, drag
        to scrub, Shift-drag to set a loop, Ctrl-scroll to zoom and Shift-scroll to pan.
      </p>
    </Dialog>
  );
}
