import { useQuery } from "@tanstack/react-query";
import { FolderOpen, LogOut } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useStudio } from "../../bindings/use-studio";
import type { Studio } from "../../model/studio";
import { ABOUT, HAS_TOKEN, library } from "./library";
import styles from "./library.module.css";
import { Recordings } from "./Recordings";
import { SignIn } from "./SignIn";

const signOut = (studio: Studio): Promise<void> =>
  library.signOut().then(() => location.assign(location.pathname), studio.notices.reportError);

function RecordingBrowser({ mayWrite }: { mayWrite: boolean }): ReactElement {
  const studio = useStudio();
  const [words, setWords] = useState("");
  return (
    <div className={`stack ${styles.content}`}>
      <div className={`row ${styles.head}`}>
        <h2 className="grow">Library</h2>
        {!mayWrite && <SignIn />}
        <button type="button" className="button" onClick={() => studio.shell.showPage("start")}>
          <FolderOpen /> Open a file or a scenario…
        </button>
        {mayWrite && HAS_TOKEN && (
          <button type="button" className="button" onClick={() => signOut(studio)}>
            <LogOut /> Sign out
          </button>
        )}
      </div>
      <input
        className={`field ${styles.search}`}
        type="search"
        aria-label="Search the library"
        placeholder="Search by title, description, file, entity name, GUID, date or hash"
        maxLength={500}
        // biome-ignore lint/a11y/noAutofocus: searching is what the page is opened for
        autoFocus
        value={words}
        onChange={({ target }) => setWords(target.value)}
      />
      <div className={styles.sheet}>
        <Recordings words={words.trim()} />
      </div>
    </div>
  );
}

function SignInPrompt({ problem, retry }: { problem?: string; retry: () => void }): ReactElement {
  return (
    <div className={`stack ${styles.sheet} ${styles.prompt}`}>
      <h2>{problem ? "The library does not answer" : "This library needs its token"}</h2>
      <p className="muted">
        {problem ?? "Whoever runs it has the token. This browser will stay signed in for 30 days."}
      </p>
      {problem ? (
        <button type="button" className="button" onClick={retry}>
          Try again
        </button>
      ) : (
        <SignIn autoFocus />
      )}
    </div>
  );
}

export default function LibraryPage(): ReactElement {
  const { data, error, refetch, isPending } = useQuery(ABOUT);
  const mayRead = data !== undefined && data.access !== "none";
  return (
    <main className={styles.page} aria-label="Library">
      {mayRead && <RecordingBrowser mayWrite={data.access === "write"} />}
      {!mayRead && !isPending && <SignInPrompt problem={error?.message} retry={refetch} />}
    </main>
  );
}
