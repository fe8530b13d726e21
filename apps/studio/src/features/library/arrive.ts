import { messageOf } from "@dreamscope/core";
import { QueryObserver } from "@tanstack/react-query";
import { fromEvent } from "rxjs";
import { addressHasLink, isInLibrary } from "../../model/served";
import type { Studio } from "../../model/studio";
import { waitOnPage } from "../links";
import { ABOUT, library } from "./library";
import { LibraryNotes } from "./shared-notes";

export const recordingLink = (id: string, name?: string): string =>
  `#${new URLSearchParams({ id, ...(name && { name }), url: library.recordingUrl(id) })}`;

/** Meanwhile the library page asks for the token, or says what is wrong. */
function signedIn(studio: Studio): Promise<void> {
  return new Promise((resolve) => {
    const stop = new QueryObserver(studio.queryClient, ABOUT).subscribe(({ data, isFetching }) => {
      if (isFetching) return;
      if (!data || data.access === "none") return studio.shell.showPage("library");
      stop();
      resolve();
    });
  });
}

/** A short link and a recording's URL both lead here, with their key in the query. */
async function linkInQuery(): Promise<string | undefined> {
  const query = new URLSearchParams(location.search);
  const [code, id] = [query.get("link"), query.get("recording")];
  if (code) return new URL(await library.expand(code)).hash;
  if (!id) return undefined;
  const entry = await library.find(id);
  if (!entry) throw new Error("The library has no such recording.");
  return recordingLink(id, entry.title);
}

/** The page changes before play stops, or the address bar would write the recording over the list's entry. */
function returnToList(studio: Studio): void {
  if (addressHasLink()) return;
  studio.shell.page$.next("library");
  studio.player.pause();
}

/** Resolves once the reader has access, and the address bar holds any link that they came by. */
export async function arriveAtLibrary(studio: Studio): Promise<void> {
  if (!isInLibrary()) return;
  await signedIn(studio);
  const askForAccess = (): void => void studio.queryClient.refetchQueries({ queryKey: ABOUT.queryKey });
  library.onUnauthorised = askForAccess;
  // The worker reads recordings by itself, and a changed token is one reason for which it may fail.
  studio.own(studio.recordings.failure$.subscribe((failure) => failure && askForAccess()));
  studio.state(LibraryNotes).start();
  studio.own(fromEvent(window, "popstate").subscribe(() => returnToList(studio)));
  try {
    const link = await linkInQuery();
    if (link) history.replaceState(null, "", location.pathname + link);
  } catch (error) {
    studio.recordings.failure$.next(messageOf(error));
    history.replaceState(null, "", location.pathname);
  }
  if (!addressHasLink()) await waitOnPage(studio, "library");
}
