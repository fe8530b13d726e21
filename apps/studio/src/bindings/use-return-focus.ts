import { useState } from "react";
import { FeatureState } from "../model/feature";
import { useFeatureState } from "./use-studio";

/** One for the studio, since a dialog may open another, and the last to close returns the focus. */
class FocusBeforeDialog extends FeatureState {
  private element: HTMLElement | undefined;

  remember(): void {
    const focused = document.activeElement;
    if (focused === document.body || focused?.closest('[role="dialog"]')) return;
    // A menu's item goes with the menu, and the button that opened the menu stays.
    const menuButton = focused?.closest('[role="menu"]')?.getAttribute("aria-labelledby");
    const element = menuButton ? document.getElementById(menuButton) : focused;
    this.element = element instanceof HTMLElement ? element : undefined;
  }

  restore(): void {
    if (document.querySelector('[role="dialog"]')) return;
    // What the dialog did may have put the focus somewhere on purpose.
    if (document.activeElement === document.body) this.element?.focus({ preventScroll: true });
    this.element = undefined;
  }
}

/** For a dialog: notes where the focus is as it opens, and gives the way to put it back. */
export function useReturnFocus(): () => void {
  const focus = useFeatureState(FocusBeforeDialog);
  useState(() => focus.remember());
  return () => focus.restore();
}
