import { messageOf } from "@dreamscope/core";
import type { Versions } from "@dreamscope/game-data";
import { BehaviorSubject } from "rxjs";
import { z } from "zod";
import { pickFiles } from "../../../bindings/files";
import { FeatureState } from "../../../model/feature";
import type { NamedFile } from "../../../worker/protocol";
import { type GameFiles, openGameFiles } from "../game-files";
import { droppedHandles, filesOf, isDataFile, pickHandles, storedHandles, storeHandles } from "./handles";

export interface ChosenFiles {
  readonly files: GameFiles;
  readonly names: readonly string[];
  readonly versions: Versions;
}

/** What becomes of the choice after this visit. */
type Keeping = "remembered" | "this visit" | "served";

const folderOf = ({ name }: NamedFile): string => name.slice(0, name.lastIndexOf("/") + 1);
const isProgram = ({ name }: NamedFile): boolean => /\.(exe|dll)$/i.test(name);

/** The game's data files that the user has chosen. They serve every recording, and are no part of any. */
export class GameDataChoice extends FeatureState {
  readonly chosen$ = new BehaviorSubject<ChosenFiles | null>(null);
  readonly keeping$ = new BehaviorSubject<Keeping>("this visit");
  /** Why the last choice was refused. The one before it stays. */
  readonly failure$ = new BehaviorSubject<string | null>(null);
  /** Remembered from an earlier visit. The browser reads them only after a click. */
  readonly awaitingPermission$ = new BehaviorSubject<readonly FileSystemHandle[]>([]);
  /** Spares everyone else the database. */
  private readonly isStored$ = this.studio.preferences.remembered("game-data", z.boolean(), false);
  private dropped: Promise<FileSystemHandle[]> | undefined;
  /** One of the two files that came alone, and waits for the other. */
  private lone: { files: readonly NamedFile[]; handles: readonly FileSystemHandle[] } | undefined;
  private choices = 0;

  /** Takes the files that `dreamscope open` serves at `url`, or else those that were remembered. */
  async start(url: string | undefined): Promise<void> {
    const onDrop = ({ dataTransfer }: DragEvent): void => {
      const mayHoldData = [...(dataTransfer?.items ?? [])].some((item) => {
        const entry = item.webkitGetAsEntry();
        return entry && (entry.isDirectory || isDataFile(entry));
      });
      this.dropped = dataTransfer && mayHoldData ? droppedHandles(dataTransfer) : undefined;
    };
    addEventListener("drop", onDrop, { capture: true, signal: this.signal });
    if (url) {
      if (await this.open({ id: url, url })) this.keeping$.next("served");
    } else if (this.isStored$.value) await this.restore().catch((error) => this.refuse(error));
  }

  async pick(what: "files" | "folder"): Promise<void> {
    try {
      const handles = await pickHandles(what);
      if (handles?.length === 0) return;
      const files = handles ? await filesOf(handles) : await pickFiles(what);
      if (!handles && files.length === 0) return;
      await this.choose(what === "folder" ? files.filter(isDataFile) : files, handles);
    } catch (error) {
      this.refuse(error);
    }
  }

  /** Takes the game's data out of files that were given to be opened, and gives back the rest. */
  async takeFrom(files: readonly NamedFile[]): Promise<readonly NamedFile[]> {
    const data = files.filter(isDataFile);
    const dropped = this.dropped;
    this.dropped = undefined;
    if (data.length === 0) return files;
    const handles = ((await dropped) ?? []).filter((each) => each.kind === "directory" || isDataFile(each));
    await this.choose(data, handles);
    // Beside the game's own program, the rest of a folder is the game's too.
    const games = files.filter(isProgram).map(folderOf);
    const folders = data.map(folderOf).filter((folder) => games.includes(folder));
    return files.filter(
      (file) => !isDataFile(file) && !folders.some((folder) => file.name.startsWith(folder)),
    );
  }

  /** Must be called from a click. */
  async allow(): Promise<void> {
    try {
      for (const handle of this.awaitingPermission$.value) await handle.requestPermission();
      await this.restore();
    } catch (error) {
      this.refuse(error);
    }
  }

  async forget(): Promise<void> {
    this.choices++;
    this.lone = undefined;
    this.chosen$.next(null);
    this.failure$.next(null);
    this.awaitingPermission$.next([]);
    await this.remember([]);
  }

  private async choose(
    given: readonly NamedFile[],
    handles: readonly FileSystemHandle[] = [],
  ): Promise<void> {
    const earlier =
      given.length === 1 && this.lone?.files[0]?.name !== given[0]?.name ? this.lone : undefined;
    const files = [...(earlier?.files ?? []), ...given];
    const opened = await this.open({ id: `files ${this.choices}`, files });
    this.lone = !opened && given.length === 1 ? { files: given, handles } : undefined;
    if (!opened) return;
    const all = [...(earlier?.handles ?? []), ...handles];
    // A folder that holds them only further down could not be read again.
    const isWhole = (await filesOf(all).catch(() => [])).length >= 2;
    await this.remember(isWhole ? all : []);
    if (this.studio.shell.dialog$.value !== "game-data")
      this.studio.notices.notify("The game's world is now drawn under every recording.", "info", {
        label: "Details",
        run: () => this.studio.shell.openDialog("game-data"),
      });
  }

  private async restore(): Promise<void> {
    const handles = await storedHandles();
    const states = await Promise.all(handles.map((handle) => handle.queryPermission()));
    if (states.some((state) => state !== "granted")) this.awaitingPermission$.next(handles);
    else if (handles.length > 0) {
      const files = await filesOf(handles);
      if (await this.open({ id: `files ${this.choices}`, files })) this.keeping$.next("remembered");
    }
  }

  private async remember(handles: readonly FileSystemHandle[]): Promise<void> {
    const isStored = (handles.length > 0 || this.isStored$.value) && (await storeHandles(handles));
    this.isStored$.next(isStored);
    this.keeping$.next(isStored ? "remembered" : "this visit");
  }

  /** Reads the headers here, so that a wrong file is refused with no recording open. */
  private async open(files: GameFiles): Promise<boolean> {
    const choice = ++this.choices;
    try {
      const { versions, sources } = await openGameFiles(files);
      if (choice !== this.choices) return false;
      this.failure$.next(null);
      this.awaitingPermission$.next([]);
      this.chosen$.next({ files, versions, names: [sources.portal.name, sources.cell.name] });
      return true;
    } catch (error) {
      this.refuse(error);
      return false;
    }
  }

  private refuse(error: unknown): void {
    const text = `The game's data could not be opened: ${messageOf(error)}`;
    this.failure$.next(text);
    if (this.studio.shell.dialog$.value !== "game-data") this.studio.notices.notify(text, "warning");
  }
}
