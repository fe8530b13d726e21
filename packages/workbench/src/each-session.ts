import { formatId, type Guid, messageOf } from "@dreamscope/core";
import { type Openable, type Opened, type OpenSettings, openInputs } from "./open-inputs";

/** What became of one session. Unless it is null, `error` says why there is no result. */
export type SessionRow<Result> = {
  readonly name: string;
  /** With `options`, what opens this session again. */
  readonly inputs: readonly Openable[];
  readonly options: OpenSettings["options"];
} & (
  | { readonly error: null; readonly result: Result }
  | { readonly error: string; readonly result?: undefined }
);

export interface EachSettings extends Omit<OpenSettings, "createStore"> {
  /** Memory by default, and where this gives undefined. */
  readonly storeFor?: (inputs: readonly Openable[]) => OpenSettings["createStore"];
}

/** The clients of a capture that its recording does not follow. A client's own log settles whose session it is. */
function otherPlayers({ recording, source }: Opened, inputs: readonly Openable[]): Guid[] {
  const { players = [], options, join } = recording.manifest;
  const wasImported = inputs.every((input) => input.source !== source);
  if (!wasImported || join || options.player !== undefined) return [];
  return players.slice(1).map(({ guid }) => guid as Guid);
}

/**
 * Opens each session among the inputs as a recording of its own, one at a time, and gives what `work` makes of it.
 * Each client in a capture is a session. A session that fails costs only its row; cancelling ends them all.
 */
export async function* eachSession<Result>(
  given: readonly Openable[],
  work: (opened: Opened, name: string) => Promise<Result>,
  { storeFor, onProgress, ...settings }: EachSettings = {},
): AsyncIterable<SessionRow<Result>> {
  const { groupSessions } = await import("./group-sessions");
  const sessions = await groupSessions(given, settings.options, settings.signal);
  for (const [index, session] of sessions.entries()) {
    const inputs: readonly Openable[] = session.inputs;
    const rows = [{ name: session.name, inputs, options: settings.options }];
    for (const row of rows) {
      let outcome: SessionRow<Result>;
      try {
        const opened = await openInputs(inputs, {
          ...settings,
          options: row.options,
          createStore: storeFor?.(inputs),
          onProgress: (share) => onProgress?.((index + (share ?? 0)) / sessions.length),
        });
        for (const player of otherPlayers(opened, inputs))
          rows.push({
            name: `${session.name} (${formatId(player)})`,
            inputs,
            options: { ...row.options, player },
          });
        outcome = { ...row, error: null, result: await work(opened, row.name) };
      } catch (error) {
        settings.signal?.throwIfAborted();
        outcome = { ...row, error: messageOf(error) };
      }
      yield outcome;
    }
  }
}
