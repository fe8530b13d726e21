import { FAULTY_EXAMPLES, SCENARIOS } from "@dreamscope/fixtures";
import { FileUp, FolderOpen, X } from "lucide-react";
import type { ReactElement } from "react";
import { pickFiles } from "../../bindings/files";
import { Slots } from "../../bindings/Slots";
import { useStudio } from "../../bindings/use-studio";
import type { Recent } from "../../model/recents";
import { formatBytes, plural } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { useValue } from "../../ui/use-value";
import { openFiles, openFolder, openRecent, openScenario } from "../opening";
import { AddressForm } from "./AddressForm";
import { Card, CardSection } from "./Cards";
import { Formats } from "./Formats";
import { OpenAcGuide } from "./OpenAcGuide";
import styles from "./start.module.css";

function Hero(): ReactElement {
  const studio = useStudio();
  return (
    <section className={styles.hero}>
      <div className="stack">
        <h2>See why the client did that</h2>
        <p className={styles.lead}>
          Open a session of OpenAC or a packet capture, and step through it frame by frame. Let the checks
          name the broken contract, then send a link that a reviewer can re-check.
        </p>
      </div>
      <div className={`stack ${styles.target}`}>
        <strong>Drop files or a folder anywhere</strong>
        <div className="row">
          <button
            type="button"
            className="button primary"
            onClick={() => pickFiles().then((files) => openFiles(studio, files))}
          >
            <FileUp /> Choose files
          </button>
          <button type="button" className="button" onClick={() => openFolder(studio)}>
            <FolderOpen /> Choose a folder
          </button>
          <Slots of={studio.contributions.all("startActions")} />
        </div>
        <AddressForm />
        <span className="muted">A local file never leaves this browser.</span>
      </div>
    </section>
  );
}

function RecentCard({ recent }: { recent: Recent }): ReactElement {
  const studio = useStudio();
  const opened = new Date(recent.openedAt).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return (
    <Card
      title={recent.title}
      about={`${plural(recent.frames, "frame")} · ${formatBytes(recent.bytes)} · ${opened}`}
      onOpen={() => openRecent(studio, recent)}
      corner={
        <IconButton quiet label={`Forget ${recent.title}`} onClick={() => studio.recents.forget(recent)}>
          <X />
        </IconButton>
      }
    />
  );
}

export default function StartPage(): ReactElement {
  const studio = useStudio();
  const recents = useValue(studio.recents.list$);
  return (
    <main className={styles.page} aria-label="Start page">
      <div className={styles.content}>
        <Hero />
        <OpenAcGuide />
        <Slots of={studio.contributions.all("startSections")} />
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
              onOpen={() => openScenario(studio, { name: scenario, fault }, lookFor)}
            />
          ))}
        </CardSection>
        <CardSection title="Scenarios" tag="simulated">
          {SCENARIOS.map(({ name, title, lookFor }) => (
            <Card
              key={name}
              title={title}
              about={lookFor}
              onOpen={() => openScenario(studio, { name }, lookFor)}
            />
          ))}
        </CardSection>
        <Formats />
      </div>
    </main>
  );
}
