/** What the server that sent this page says of itself. A static host says nothing. */
export const servedFact = (key: "start" | "live" | "library"): string | undefined =>
  document.querySelector<HTMLMetaElement>(`meta[name="dreamscope-${key}"]`)?.content;

/** An address with no link in it stands for whatever the server was started with. */
export function adoptServedStart(): void {
  const start = servedFact("start");
  if (start && !location.hash.includes("=")) history.replaceState(null, "", `#${start}`);
}
