import { FileUp, FolderOpen } from "lucide-react";
import type { ReactElement } from "react";
import { Dialog } from "../../../bindings/Dialog";
import { useFeatureState } from "../../../bindings/use-studio";
import { plural } from "../../../ui/format";
import { useValue } from "../../../ui/use-value";
import type { StreamedWorld } from "../streamed-world";
import { useWorld } from "../world-state";
import { type ChosenFiles, GameDataChoice } from "./choice";

const KEEPING = {
  remembered: "This browser remembers them. It may ask you to allow reading on your next visit.",
  "this visit": "They hold for this visit only. To keep them, use dreamscope open --game-data FOLDER.",
  served: "dreamscope open is serving them from this machine.",
};

const LAST_VERSIONS = { portal: 2072, cell: 982 };

function Files({ names, versions }: ChosenFiles): ReactElement {
  return (
    <table className="table" aria-label="Files in use">
      <tbody>
        {(["portal", "cell"] as const).map((kind, index) => (
          <tr key={kind}>
            <td className="mono">{names[index]}</td>
            <td>
              version {versions[kind] ?? "unknown"}
              {versions[kind] !== LAST_VERSIONS[kind] && (
                <span className="muted"> (the last release has {LAST_VERSIONS[kind]})</span>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function BadRecords({ world }: { world: StreamedWorld }): ReactElement | null {
  const problems = new Set([...useValue(world.outdoors.loaded$).values()].flatMap((each) => each.problems));
  if (problems.size === 0) return null;
  return (
    <section className="stack" aria-label="Bad records">
      <h3 className="warn">{plural(problems.size, "record")} near the camera could not be read</h3>
      <ul className="mono">
        {[...problems].map((problem) => (
          <li key={problem}>{problem}</li>
        ))}
      </ul>
    </section>
  );
}

export default function GameDataDialog(): ReactElement {
  const choice = useFeatureState(GameDataChoice);
  const [chosen, failure] = [useValue(choice.chosen$), useValue(choice.failure$)];
  const keeping = useValue(choice.keeping$);
  const [waiting] = useValue(choice.awaitingPermission$);
  const world = useWorld();
  return (
    <Dialog title="The game's data">
      <p>
        Choose the folder with <code>client_portal.dat</code> and <code>client_cell_1.dat</code>, or drop it
        on the window. Every recording then shows the terrain, buildings and dungeons that the client collides
        with.
      </p>
      <p className="muted">The files never leave this machine, and never change a recording.</p>
      {chosen && <Files {...chosen} />}
      {chosen && <p className="muted">{KEEPING[keeping]}</p>}
      {world?.basis === "built-in" && <p className="muted">This scenario has a world of its own.</p>}
      {world && <BadRecords world={world} />}
      {failure && (
        <p className="bad" role="alert">
          {failure}
        </p>
      )}
      <div className="row">
        {waiting && (
          <button type="button" className="button primary" onClick={() => choice.allow()}>
            Use {waiting.name} again
          </button>
        )}
        <button
          type="button"
          className={`button ${chosen || waiting ? "" : "primary"}`}
          onClick={() => choice.pick("folder")}
        >
          <FolderOpen /> Choose the folder
        </button>
        <button type="button" className="button" onClick={() => choice.pick("files")}>
          <FileUp /> Choose the two files
        </button>
        <span className="grow" />
        {(chosen || waiting) && (
          <button type="button" className="button" onClick={() => choice.forget()}>
            Forget
          </button>
        )}
      </div>
    </Dialog>
  );
}
