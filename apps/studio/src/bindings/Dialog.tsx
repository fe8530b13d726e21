import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import styles from "../ui/ui.module.css";
import { useReturnFocus } from "./use-return-focus";
import { useStudio } from "./use-studio";

interface Props {
  readonly title: string;
  readonly wide?: boolean;
  /** Leaves out the title bar and the padding. */
  readonly bare?: boolean;
  readonly onClose?: () => void;
  readonly children: ReactNode;
}

export function Dialog({ title, wide, bare, onClose, children }: Props): ReactElement {
  const studio = useStudio();
  const returnFocus = useReturnFocus();
  return (
    <Radix.Root open onOpenChange={onClose ?? (() => studio.shell.closeDialog())}>
      <Radix.Portal>
        <div className={styles.overlay} />
        <Radix.Content
          className={`${styles.dialog} ${wide ? styles.wide : ""}`}
          aria-describedby={undefined}
          onCloseAutoFocus={returnFocus}
        >
          {bare ? (
            <>
              <Radix.Title className="visually-hidden">{title}</Radix.Title>
              {children}
            </>
          ) : (
            <>
              <div className={`row ${styles.dialogHead}`}>
                <Radix.Title className="grow">{title}</Radix.Title>
                <Radix.Close className="button icon quiet" aria-label="Close">
                  <X />
                </Radix.Close>
              </div>
              {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
              <div className={`stack ${styles.dialogBody}`} tabIndex={0}>
                {children}
              </div>
            </>
          )}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
