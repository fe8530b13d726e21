import { Tooltip } from "radix-ui";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import styles from "./ui.module.css";

export function Hint({ text, children }: { text: ReactNode; children: ReactElement }): ReactElement {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger asChild>{children}</Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className={styles.tooltip} sideOffset={5} collisionPadding={6}>
          {text}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}

interface Props extends ComponentProps<"button"> {
  readonly label: string;
  readonly shortcut?: string;
  readonly quiet?: boolean;
}

export function IconButton({ label, shortcut, quiet, ...button }: Props): ReactElement {
  const hint = (
    <>
      {label} {shortcut && <kbd>{shortcut}</kbd>}
    </>
  );
  return (
    <Hint text={hint}>
      <button
        type="button"
        className={`button icon ${quiet ? "quiet" : ""}`}
        aria-label={label}
        {...button}
      />
    </Hint>
  );
}
