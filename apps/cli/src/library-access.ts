import { InputError } from "@dreamscope/core";
import type { FoundLink } from "@dreamscope/evidence";
import { LibraryClient, LibraryError, parseShortLink } from "@dreamscope/workbench";

export const bearer = (token = process.env.DREAMSCOPE_TOKEN?.trim()): Record<string, string> =>
  token ? { Authorization: `Bearer ${token}` } : {};

/** A URL may come from a stranger's link, so reading sends the token to the library's own origin and nowhere else. */
export function readingHeaders(url: string): Record<string, string> {
  const { DREAMSCOPE_LIBRARY: library = "" } = process.env;
  const { origin } = new URL(url);
  return URL.canParse(library) && new URL(library).origin === origin ? bearer() : {};
}

/** Gives the link that a library's short link stands for, and any other text as it is. */
export async function expandShortLink(text: string): Promise<string> {
  const short = URL.canParse(text) ? parseShortLink(text) : undefined;
  if (!short) return text;
  return new LibraryClient(short.base, readingHeaders(text)).expand(short.code).catch((error: unknown) => {
    if (!(error instanceof LibraryError) || error.status !== 401) throw error;
    throw new InputError(
      `${error.message} Set DREAMSCOPE_TOKEN to it, and DREAMSCOPE_LIBRARY to ${short.base}`,
    );
  });
}

/** The short links in a text, once for each line that has them. */
export const findShortLinks = (text: string): FoundLink[] =>
  text.split(/\r\n?|\n/).flatMap((line, index) => {
    const urls = new Set(line.match(/https?:\/\/[^\s<>()"'`|]+?\/l\/[0-9a-f]{16}\b/g));
    return [...urls].map((fragment) => ({ fragment, line: index + 1 }));
  });
