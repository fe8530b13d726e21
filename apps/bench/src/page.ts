import { cpus, totalmem, type } from "node:os";

export const PAGE = new URL("../../../docs/performance.md", import.meta.url);

/** Replaces what stands between a name's two comments, or adds them at the end under the title. */
export function withBlock(page: string, name: string, title: string, text: string): string {
  const [open, close] = [`<!-- bench:${name} -->`, `<!-- /bench:${name} -->`];
  const block = `${open}\n${text}\n${close}`;
  const [start, end] = [page.indexOf(open), page.indexOf(close)];
  if (start < 0 || end < start) return `${page.trimEnd()}\n\n## ${title}\n\n${block}\n`;
  return page.slice(0, start) + block + page.slice(end + close.length);
}

export function machine(): string {
  const memory = Math.round(totalmem() / 2 ** 30);
  return `Measured on ${cpus().length} cores of ${cpus()[0]?.model.trim()} with ${memory} GiB, under ${type()} and Node ${process.versions.node}.`;
}
