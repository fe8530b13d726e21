import { Check } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactElement } from "react";
import styles from "./ui.module.css";

interface MenuItem {
  readonly label: string;
  /** Set for a choice or a switch. */
  readonly checked?: boolean;
  readonly run: () => void;
}

function Item({ label, checked, run }: MenuItem): ReactElement {
  const Entry = checked === undefined ? DropdownMenu.Item : DropdownMenu.CheckboxItem;
  return (
    <Entry className={`row ${styles.menuItem}`} onSelect={run} {...(checked !== undefined && { checked })}>
      <span className="grow">{label}</span>
      {checked && <Check />}
    </Entry>
  );
}

/** `children` is the button that opens it. */
export function Menu({
  items,
  children,
}: {
  items: readonly MenuItem[];
  children: ReactElement;
}): ReactElement {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className={styles.menu} sideOffset={4} collisionPadding={6} align="end">
          {items.map((item) => (
            <Item key={item.label} {...item} />
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
