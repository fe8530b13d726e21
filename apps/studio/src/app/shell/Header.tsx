import { ArrowLeft, FolderOpen, Keyboard, Moon, Search, Sun } from "lucide-react";
import { type ReactElement, useEffect } from "react";
import { Slots } from "../../bindings/Slots";
import { useStudio } from "../../bindings/use-studio";
import { IconButton } from "../../ui/IconButton";
import { MODIFIER } from "../../ui/keys";
import { useValue } from "../../ui/use-value";
import logo from "../styles/logo.svg";
import styles from "./shell.module.css";

export function Header(): ReactElement {
  const studio = useStudio();
  const title = useValue(studio.recording$, (recording) => recording?.manifest.title);
  const covered = useValue(studio.shell.page$) !== null;
  const dark = useValue(studio.shell.theme$) === "dark";
  const working = title !== undefined && !covered;

  useEffect(() => {
    document.title = title === undefined ? "Dreamscope" : `${title} · Dreamscope`;
  }, [title]);

  return (
    <header className={styles.header}>
      <h1 className={`row ${styles.brand}`}>
        <img src={logo} alt="" width={18} height={18} /> Dreamscope
      </h1>
      {working && (
        <>
          <button type="button" className="button" onClick={() => studio.shell.showPage("start")}>
            <FolderOpen /> Open…
          </button>
          <span className={`truncate ${styles.title}`} title={title}>
            {title}
          </span>
          <Slots of={studio.contributions.all("headerBadges")} />
        </>
      )}
      {title !== undefined && covered && (
        <button type="button" className={`button ${styles.back}`} onClick={() => studio.shell.showPage(null)}>
          <ArrowLeft /> <span className="truncate">Back to {title}</span>
        </button>
      )}
      <span className="grow" />
      <button
        type="button"
        className={`button muted ${styles.wideOnly}`}
        onClick={() => studio.shell.openDialog("palette")}
      >
        <Search /> Search or run a command <kbd>{MODIFIER} K</kbd>
      </button>
      <span className={styles.wideOnly}>
        <IconButton quiet label="All keys" shortcut="?" onClick={() => studio.shell.openDialog("keys")}>
          <Keyboard />
        </IconButton>
      </span>
      <IconButton
        quiet
        label={dark ? "Light theme" : "Dark theme"}
        onClick={() => studio.shell.toggleTheme()}
      >
        {dark ? <Sun /> : <Moon />}
      </IconButton>
      {working && <Slots of={studio.contributions.all("headerActions")} />}
    </header>
  );
}
