// Only results reach stdout, so that it can be piped. All talk to the user is on stderr.
import { once } from "node:events";
import { fstatSync, writeFileSync } from "node:fs";

export const EXIT = { finding: 1, unusable: 2 } as const;

/** As a JSON escape, so that JSON stays valid and means the same. */
export const escapeCharacter = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Text from a recording must not drive the terminal, so control characters are shown, not sent. */
const plain = (text: string): string =>
  text.replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, (character) =>
    character === "\n" ? character : escapeCharacter(character),
  );

/** Ends the command. A reader such as `head` may close the pipe early, which is no error; Windows calls it EOF. */
export function exitOnFailedOutput({ code, message }: NodeJS.ErrnoException): never {
  if (code === "EPIPE" || code === "EOF") process.exit();
  printError(`standard output: ${code === "ENOSPC" ? "the disk is full" : message}`);
  process.exit(EXIT.unusable);
}

/** False if the reader is behind. Node's stream ignores a short write to a file, as on a disk that fills. */
function write(text: string): boolean {
  if (!fstatSync(process.stdout.fd).isFile()) return process.stdout.write(text);
  try {
    writeFileSync(process.stdout.fd, text);
    return true;
  } catch (error) {
    return exitOnFailedOutput(error as NodeJS.ErrnoException);
  }
}

export const print = (text: string): void => void write(`${plain(text)}\n`);
export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2));
export const printNotice = (text: string): void => void process.stderr.write(`${plain(text)}\n`);
export const printWarning = (text: string): void => printNotice(`warning: ${text}`);
export const printError = (text: string): void => printNotice(`error: ${text}`);

/** Writes machine-readable text of any length, as fast as the reader takes it. */
export async function printAll(parts: AsyncIterable<string>): Promise<void> {
  let pending = "";
  for await (const part of parts) {
    pending += part;
    if (pending.length < 1 << 16) continue;
    if (!write(pending)) await once(process.stdout, "drain");
    pending = "";
  }
  write(pending);
}

export type Cell = string | number | boolean | null | undefined;

/** Aligned columns for people. What is unknown shows as a dash. */
export function printTable(rows: readonly (readonly Cell[])[]): void {
  const texts = rows.map((row) => row.map((cell) => plain(String(cell ?? "-")).replaceAll("\n", "\\n")));
  const widths: number[] = [];
  for (const row of texts) {
    for (const [column, text] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, text.length);
  }
  for (const row of texts)
    print(
      row
        .map((text, column) => text.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    );
}

/** Shows progress on a terminal while the work runs, and leaves no trace of it. */
export async function withProgress<Result>(
  label: string,
  work: (onProgress: (share: number | null) => void) => Promise<Result>,
): Promise<Result> {
  let shown = "";
  try {
    return await work((share) => {
      const line = share === null ? `${label}…` : `${label} ${Math.floor(share * 100)}%`;
      if (process.stderr.isTTY && line !== shown) process.stderr.write(`\r${line}`);
      shown = line;
    });
  } finally {
    if (process.stderr.isTTY && shown) process.stderr.write(`\r${" ".repeat(shown.length)}\r`);
  }
}
