import { CircleHelp } from "lucide-react";
import { Popover } from "radix-ui";
import type { ReactElement } from "react";
import { IconButton } from "../../ui/IconButton";
import { MODIFIER } from "../../ui/keys";
import { TICKS } from "./lanes/ticks";
import styles from "./timeline.module.css";

const SHADES = [
  { label: "In the world", look: styles.lifetimeSwatch },
  { label: "Portal space", look: styles.portalSwatch },
  { label: "Idle: no event", look: styles.idle },
  { label: "Damaged, or not in the excerpt", look: styles.unknown },
];

const GESTURES = [
  ["Drag", "Scrub"],
  ["Click a tick", "Go to its packet"],
  ["Shift drag", "Set the loop"],
  [`${MODIFIER} scroll`, "Zoom"],
  ["Shift scroll", "Pan"],
  ["?", "All keys"],
];

export function Legend(): ReactElement {
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <IconButton quiet label="Legend and gestures">
          <CircleHelp />
        </IconButton>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className={styles.legend}
          side="top"
          collisionPadding={8}
          aria-label="Legend and gestures"
        >
          <ul>
            {TICKS.map(({ label, token, path, glyph }) => (
              <li key={label} className="row">
                <svg viewBox="-10 -9 20 18" aria-hidden="true">
                  <path d={path} fill={`var(--${token})`} />
                </svg>
                {label} <span className="mono muted">{glyph}</span>
              </li>
            ))}
          </ul>
          <ul>
            {SHADES.map(({ label, look }) => (
              <li key={label} className="row">
                <i className={look} /> {label}
              </li>
            ))}
            {GESTURES.map(([gesture, effect]) => (
              <li key={gesture} className="row">
                <span className="grow muted">{effect}</span> <kbd>{gesture}</kbd>
              </li>
            ))}
          </ul>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
