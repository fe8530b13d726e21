import { isAvailable, runCommand } from "../model/commands";
import { FeatureState } from "../model/feature";

const TYPING =
  'input:not([type="checkbox"], [type="radio"], [type="range"]), textarea, select, [contenteditable]';
/** Parts that use every key themselves, and controls that use a few. */
const MODAL = '[role="dialog"], [role="menu"]';
const OWN_KEYS: readonly (readonly [string, RegExp])[] = [
  ['input, [role="separator"], [role="radio"], [role="tab"]', /^(Arrow|Home|End)/],
  ['input, summary, button:not([role="tab"])', /^ $/],
];

function nameOf(press: KeyboardEvent): string | undefined {
  const isCharacter = press.key.length === 1;
  // AZERTY and others type [ and ] with AltGr, which Windows reports as Ctrl with Alt, and macOS as Alt.
  const composed = isCharacter && press.altKey && !/[a-z0-9]/i.test(press.key);
  if (press.altKey && !composed) return undefined;
  const modifier = (press.ctrlKey || press.metaKey) && !composed && !press.getModifierState("AltGraph");
  // Shift is part of how a layout types a sign, but sets a letter or an arrow apart.
  const shift = press.shiftKey && (!isCharacter || /[a-z]/i.test(press.key));
  return `${modifier ? "Mod+" : ""}${shift ? "Shift+" : ""}${isCharacter ? press.key.toLowerCase() : press.key}`;
}

function belongsToFocus(press: KeyboardEvent, name: string): boolean {
  const { key } = press;
  // Unlike `target`, this reaches into a shadow root.
  const [target] = press.composedPath();
  if (!(target instanceof Element)) return false;
  if (target.closest(MODAL)) return true;
  if (name.startsWith("Mod+")) return false;
  return (
    target.matches(TYPING) || OWN_KEYS.some(([selector, keys]) => keys.test(key) && target.matches(selector))
  );
}

/** Runs the command that a key stands for. */
export class KeyListener extends FeatureState {
  /** Whether the focus was last moved by pointer: then a clicked tab or button keeps no keys from the playhead. */
  private byPointer = false;

  private onKey(press: KeyboardEvent): void {
    if (press.key === "Tab") this.byPointer = false;
    const name = press.key && !press.isComposing ? nameOf(press) : undefined;
    // A dialog takes the keys from when it is asked for, which may be before its code has arrived.
    if (name === undefined || this.studio.shell.dialog$.value !== null) return;
    const target = press.target instanceof Element ? press.target : undefined;
    const clickedButton = this.byPointer && target?.matches("button") && !target.closest(MODAL);
    if (!clickedButton && belongsToFocus(press, name)) return;
    const [command] = this.studio.contributions
      .all("commands")
      .flatMap(({ commands }) =>
        commands.filter((each) => each.key === name && isAvailable(this.studio, each)),
      );
    if (!command) return;
    press.preventDefault();
    press.stopPropagation();
    void runCommand(this.studio, command);
  }

  listenForKeys(): void {
    addEventListener("keydown", (press) => this.onKey(press), { capture: true, signal: this.signal });
    addEventListener(
      "pointerdown",
      () => {
        this.byPointer = true;
      },
      { capture: true, signal: this.signal },
    );
  }
}
