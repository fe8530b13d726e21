import { isLink } from "@dreamscope/evidence";
import { FAULTY_EXAMPLES, SCENARIOS } from "@dreamscope/fixtures";
import { FileUp, FolderOpen, X } from "lucide-react";
import type { ReactElement } from "react";
import { forget, type Recent, recents$ } from "../engine/recents";
import { failure$, openSession } from "../engine/session";
import { useValue } from "../engine/use-value";
import { LibraryButton } from "../library/LibraryButton";
import { openLink } from "../links/open-link";
import { pickFiles } from "../opening/files";
import { openFiles, openRecent, openScenario } from "../opening/open";
import { formatBytes, plural } from "../ui/format";
import { IconButton } from "../ui/IconButton";
import { Card, CardSection } from "./Cards";
import { Formats } from "./Formats";
import styles from "./start.module.css";

function openAddress(form: FormData): void {
  const text = String(form.get("address")).trim();
  if (isLink(text)) void openLink(text);
  else if (/^https?:\/\//i.test(text)) void openSession({ origin: { kind: "url", url: text } });
  else failure$.next("That is neither an evidence link nor an http or https URL.");
}

function Hero(): ReactElement {
  return (
    <section className={styles.hero}>
      <div className="stack">
        <h2>See why the client did that</h2>
        <p className={styles.lead}>
          Step through leashes, queues, teleport arms, cells and deltas frame by frame. Let the checks name
          the broken contract, then send a link that a reviewer can re-check.
        </p>
      </div>
      <div className={`stack ${styles.target}`}>
        <strong>Drop files or a folder anywhere</strong>
        <div className="row">
          <button type="button" className="button primary" onClick={() => pickFiles().then(openFiles)}>
            <FileUp /> Choose files
          </button>
          <button type="button" className="button" onClick={() => pickFiles("folder").then(openFiles)}>
            <FolderOpen /> Choose a folder
          </button>
          <LibraryButton />
        </div>
        <form className="row" action={openAddress}>
          <input
            className="field grow"
            name="address"
            required
            aria-label="URL or evidence link"
            placeholder="Paste a recording's URL or an evidence link"
          />
          <button type="submit" className="button">
            Open
          </button>
        </form>
        <span className="muted">A local file never leaves this browser.</span>
      </div>
    </section>
  );
}

function RecentCard({ recent }: { recent: Recent }): ReactElement {
  const opened = new Date(recent.openedAt).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return (
    <Card
      title={recent.title}
      about={`${plural(recent.frames, "frame")} · ${formatBytes(recent.bytes)} · ${opened}`}
      onOpen={() => openRecent(recent)}
      corner={
        <IconButton quiet label={`Forget ${recent.title}`} onClick={() => forget(recent)}>
          <X />
        </IconButton>
      }
    />
  );
}

export default function StartPage(): ReactElement {
  const recents = useValue(recents$);
  return (
    <main className={styles.page} aria-label="Start page">
      <div className={styles.content}>
        <Hero />
        {recents.length > 0 && (
          <CardSection title="Recent">
            {recents.map((recent) => (
              <RecentCard key={recent.key} recent={recent} />
            ))}
          </CardSection>
        )}
        <CardSection title="Find the fault" tag="simulated">
          {FAULTY_EXAMPLES.map(({ scenario, fault, title, lookFor }) => (
            <Card
              key={fault}
              title={title}
              about={lookFor}
              onOpen={() => openScenario({ name: scenario, fault }, lookFor)}
            />
          ))}
        </CardSection>
        <CardSection title="Scenarios" tag="simulated">
          {SCENARIOS.map(({ name, title, lookFor }) => (
            <Card key={name} title={title} about={lookFor} onOpen={() => openScenario({ name }, lookFor)} />
          ))}
        </CardSection>
        <Formats />
      </div>
    </main>
  );
}
