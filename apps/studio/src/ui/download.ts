/** Long enough for the browser to have started on the file. */
const KEEP_URL_MS = 60_000;

/** Offers the data as a file. The name may come from a recording, so only its safe characters are kept. */
export function download(name: string, data: Blob): void {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(data);
  anchor.download = name.replace(/[^\p{L}\p{N}._-]+/gu, "-");
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), KEEP_URL_MS);
}
