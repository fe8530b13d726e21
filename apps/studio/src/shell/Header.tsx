import { ArrowLeft, FolderOpen, Keyboard, Moon, Search, Sun } from "lucide-react";
import { type ReactElement, useEffect } from "react";
import { MODIFIER } from "../commands/command";
import { openDialog } from "../engine/dialog";
import { page$, showPage } from "../engine/page";
import { session$ } from "../engine/session";
import { theme$, toggleTheme } from "../engine/theme";
import { useValue } from "../engine/use-value";
import logo from "../styles/logo.svg";
import { IconButton } from "../ui/IconButton";
import { HEADER_ACTIONS, HEADER_BADGES } from "./header-items";
import { Slots } from "./Slots";
import styles from "./shell.module.css";

export function Header(): ReactElement {
  const title = useValue(session$, (session) => session?.manifest.title);
  const covered = useValue(page$) !== null;
  const dark = useValue(theme$) === "dark";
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
          <button type="button" className="button" onClick={() => showPage("start")}>
            <FolderOpen /> Open…
          </button>
          <span className={`truncate ${styles.title}`} title={title}>
            {title}
          </span>
          <Slots of={HEADER_BADGES} />
        </>
      )}
      {title !== undefined && covered && (
        <button type="button" className={`button ${styles.back}`} onClick={() => showPage(null)}>
          <ArrowLeft /> <span className="truncate">Back to {title}</span>
        </button>
      )}
      <span className="grow" />
      <button
        type="button"
        className={`button muted ${styles.wideOnly}`}
        onClick={() => openDialog("palette")}
      >
        <Search /> Search or run a command <kbd>{MODIFIER} K</kbd>
      </button>
      <span className={styles.wideOnly}>
        <IconButton quiet label="All keys" shortcut="?" onClick={() => openDialog("keys")}>
          <Keyboard />
        </IconButton>
      </span>
      <IconButton quiet label={dark ? "Light theme" : "Dark theme"} onClick={toggleTheme}>
        {dark ? <Sun /> : <Moon />}
      </IconButton>
      {working && <Slots of={HEADER_ACTIONS} />}
    </header>
  );
}
