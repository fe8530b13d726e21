import { type GameData, openGameData, USUAL_NAMES } from "@dreamscope/game-data";
import { blobSource, urlSource } from "@dreamscope/recording";
import type { NamedFile } from "../../worker/protocol";

/** The game's data as the page hands it to the worker. Files are only ever read by range. */
export type GameFiles = { readonly id: string } & (
  | { readonly files: readonly NamedFile[] }
  /** The folder in which `dreamscope open` serves them. */
  | { readonly url: string }
);

export async function openGameFiles(given: GameFiles): Promise<GameData> {
  if ("files" in given) return openGameData(given.files.map(({ file, name }) => blobSource(file, name)));
  const served = (["portal", "cell"] as const).map(async (kind) => {
    const source = await urlSource(given.url + kind);
    return { name: USUAL_NAMES[kind], size: () => source.size(), read: source.read.bind(source) };
  });
  return openGameData(await Promise.all(served));
}
