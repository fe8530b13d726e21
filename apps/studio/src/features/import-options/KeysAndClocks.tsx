import { type ImportOptions, messageOf } from "@dreamscope/core";
import { useQuery } from "@tanstack/react-query";
import { type FormEvent, type ReactElement, useState } from "react";
import { Dialog } from "../../bindings/Dialog";
import { useFeatureState, useStudio } from "../../bindings/use-studio";
import type { OpenRecording } from "../../model/recordings";
import { workerQuery } from "../../model/worker-query";
import { typedNumber } from "../../ui/typed-numbers";
import { SourceFiles } from "../opening";
import styles from "./options.module.css";
import type { ImportChoices } from "./service";

type Texts = Readonly<Record<string, string>>;

interface SectionProps extends ImportChoices {
  readonly values: Texts;
  readonly onChange: (values: Texts) => void;
}

function Keys({ keys, meanings, values, onChange }: SectionProps): ReactElement {
  return (
    <section className="stack">
      <h3 className="heading">Debugger keys</h3>
      <p className="muted">
        The key names of debugger logs are unverified, so check each guess. Eight hex digits are read as a
        float's bits only where the key has a meaning.
      </p>
      <table className="table">
        <thead>
          <tr>
            {["Tag", "Key", "First value", "Read as", "Means"].map((head) => (
              <th key={head}>{head}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {keys.map(({ tag, key, raw, read, guess }) => (
            <tr key={`${tag}.${key}`}>
              {Object.entries({ tag, key, raw, read }).map(([column, text]) => (
                <td key={column} className="mono">
                  {text}
                </td>
              ))}
              <td>
                <select
                  className="field"
                  aria-label={`Meaning of ${key} in ${tag}`}
                  value={values[`${tag}.${key}`] ?? values[key] ?? guess ?? "text"}
                  onChange={({ target }) => onChange({ ...values, [`${tag}.${key}`]: target.value })}
                >
                  {Object.entries(meanings).map(([name, about]) => (
                    <option key={name} value={name}>
                      {about}
                      {name === guess && " (guessed)"}
                    </option>
                  ))}
                </select>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

const isMistyped = (text = ""): boolean => text.trim() !== "" && typedNumber(text) === undefined;

function Clocks({ clocks, values, onChange }: SectionProps): ReactElement {
  return (
    <section className="stack">
      <h3 className="heading">Further clocks</h3>
      <p className="muted">
        One file supplies the frames. Another joins it once you say how many seconds later it starts; with
        nothing typed it is left out.
      </p>
      {clocks.map((file) => (
        <label key={file} className="row">
          <span className="mono truncate grow">{file}</span>
          <input
            className="field mono"
            size={10}
            aria-label={`Seconds by which ${file} starts later`}
            aria-invalid={isMistyped(values[file])}
            placeholder="left out"
            value={values[file] ?? ""}
            onChange={({ target }) => onChange({ ...values, [file]: target.value })}
          />
          s later
        </label>
      ))}
    </section>
  );
}

interface Props {
  readonly title: string;
  /** The open recording, or another run. */
  readonly run: OpenRecording;
  readonly readAgain: (options: Pick<ImportOptions, "keyMeanings" | "offsets">) => Promise<unknown>;
}

function Form({ run, readAgain, choices }: Props & { choices: ImportChoices }): ReactElement {
  const studio = useStudio();
  const { options } = run.manifest;
  const [keyMeanings, setKeyMeanings] = useState<Texts>(options.keyMeanings ?? {});
  const [seconds, setSeconds] = useState<Texts>(() =>
    Object.fromEntries(Object.entries(options.offsets ?? {}).map(([file, offset]) => [file, String(offset)])),
  );
  const hasFiles = useFeatureState(SourceFiles).areAtHand(run);
  const mistyped = Object.values(seconds).some((text) => isMistyped(text));

  function submit(event: FormEvent): void {
    event.preventDefault();
    const offsets = Object.fromEntries(
      Object.entries(seconds).flatMap(([file, text]) => {
        const offset = typedNumber(text);
        return offset === undefined ? [] : [[file, offset]];
      }),
    );
    studio.shell.closeDialog();
    readAgain({ keyMeanings, offsets }).catch(studio.notices.reportError);
  }

  if (choices.keys.length + choices.clocks.length === 0) {
    return (
      <p>There is nothing to set: this recording has no debugger lines, and no second file with a clock.</p>
    );
  }
  return (
    <form className="stack" onSubmit={submit}>
      {choices.clocks.length > 0 && <Clocks {...choices} values={seconds} onChange={setSeconds} />}
      {choices.keys.length > 0 && <Keys {...choices} values={keyMeanings} onChange={setKeyMeanings} />}
      <div className={`row ${styles.foot}`}>
        <span className="warn grow" role="status">
          {mistyped
            ? "An offset is a number of seconds."
            : !hasFiles && "These apply as the logs are read, so you will be asked for the files."}
        </span>
        <button type="submit" className="button primary" disabled={mistyped}>
          Read again
        </button>
      </div>
    </form>
  );
}

export default function KeysAndClocks(props: Props): ReactElement {
  const { data, error } = useQuery(workerQuery(useStudio().worker, props.run, "importChoices", []));
  return (
    <Dialog title={props.title} wide>
      {data ? (
        <Form {...props} choices={data} />
      ) : (
        <p className="muted">{error ? messageOf(error) : "Reading the logs…"}</p>
      )}
    </Dialog>
  );
}
