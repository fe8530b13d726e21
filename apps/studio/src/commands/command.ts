/** Declared once: the keyboard, the palette and the help all read it. */
export interface Command {
  readonly label: string;
  /** A `KeyboardEvent.key`, so it follows the character and not the key's place, after any "Mod+" or "Shift+". */
  readonly key?: string;
  /** Most commands need a recording on screen. */
  readonly anywhere?: boolean;
  readonly run: () => unknown;
}

export const MODIFIER = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";

const KEY_NAMES: Record<string, string> = {
  " ": "Space",
  ArrowLeft: "←",
  ArrowRight: "→",
  Escape: "Esc",
  Mod: MODIFIER,
};

export const keyLabel = (key: string): string =>
  key
    .split(/(?<=\w)\+/)
    .map((part) => KEY_NAMES[part] ?? (part.length === 1 ? part.toUpperCase() : part))
    .join(" ");
