/** What the server that sent this page says of itself. A static host says nothing. */
export const servedFact = (key: "recording" | "live" | "library" | "game-data"): string | undefined =>
  document.querySelector<HTMLMetaElement>(`meta[name="dreamscope-${key}"]`)?.content;

/** A path from the server's root, which is where the page is. */
export const servedUrl = (path: string): string => new URL(path, location.href).href;

/** Whether the URL is that of what `dreamscope open` was given, which is on this machine. */
export function isServedRecording(url: string): boolean {
  const path = servedFact("recording") ?? servedFact("live");
  return path !== undefined && servedUrl(path) === url;
}

export const addressHasLink = (): boolean => location.hash.includes("=");

/** Whether a library sent this page. It answers no other. */
export const isInLibrary = (): boolean => servedFact("library") !== undefined;

export const putInAddress = (fields: Record<string, string>): void =>
  history.replaceState(null, "", `#${new URLSearchParams(fields)}`);
