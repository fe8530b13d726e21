// Only results reach stdout, so that it can be piped. All talk to the user is on stderr.
import { once } from "node:events";

export const EXIT = { finding: 1, unusable: 2 } as const;

/** As JSON spells it, so that JSON stays valid and means the same. */
export const spellCharacter = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Text from a recording must not drive the terminal, so control characters are shown, not sent. */
const plain = (text: string): string =>
  text.replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, (character) =>
    character === "\n" ? character : spellCharacter(character),
  );

export const print = (text: string): void => void process.stdout.write(`${plain(text)}\n`);
export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2));
export const printNotice = (text: string): void => void process.stderr.write(`${plain(text)}\n`);
export const printWarning = (text: string): void => printNotice(`warning: ${text}`);
export const printError = (text: string): void => printNotice(`error: ${text}`);

/** Writes machine-readable text of any length, as fast as the reader takes it. */
export async function printAll(pieces: AsyncIterable<string>): Promise<void> {
  let pending = "";
  for await (const piece of pieces) {
    pending += piece;
    if (pending.length < 1 << 16) continue;
    if (!process.stdout.write(pending)) await once(process.stdout, "drain");
    pending = "";
  }
  process.stdout.write(pending);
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
