import { Command } from "cmdk";
import type { ReactElement, ReactNode } from "react";
import { useStudio } from "../../bindings/use-studio";
import { runCommand } from "../../model/commands";

export function PaletteGroup({
  title,
  children,
}: {
  title: string;
  children: ReactElement[];
}): ReactElement | null {
  if (children.length === 0) return null;
  return <Command.Group heading={<span className="heading">{title}</span>}>{children}</Command.Group>;
}

interface Props {
  /** Unique in the palette; the label by default. */
  readonly id?: string;
  readonly label: string;
  readonly run: () => unknown;
  /** Shown at the right end. */
  readonly children?: ReactNode;
}

export function PaletteItem({ id, label, run, children }: Props): ReactElement {
  const studio = useStudio();
  function choose(): void {
    studio.shell.closeDialog();
    void runCommand(studio, { label, run });
  }
  return (
    <Command.Item className="row" value={id ?? label} onSelect={choose}>
      <span className="truncate grow">{label}</span>
      {children}
    </Command.Item>
  );
}

/** More than this, and it is quicker to type another letter than to scroll. */
export const MOST_SHOWN = 8;

export interface PaletteSourceProps {
  readonly query: string;
}
