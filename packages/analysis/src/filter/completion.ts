import { KEYS, type Key, keyNamed } from "./keys";

export type FilterKey = Pick<Key, "name" | "group" | "about" | "type">;

/** Every key, the commonest first. */
export const FILTER_KEYS: readonly FilterKey[] = KEYS.map(({ name, group, about, type }) => {
  return { name, group, about, type };
});

export interface Completion {
  /** What to put in place of the text from `start` to the caret. */
  readonly insert: string;
  readonly start: number;
  readonly about: string;
}

const MOST_COMPLETIONS = 12;

function valueCompletions(key: Key | undefined, typed: string, start: number): Completion[] {
  const names = key?.type === "flag" ? ["true", "false"] : key?.type;
  if (!key || typeof names !== "object") return [];
  return names
    .filter((name) => name.toLowerCase().includes(typed) && name.toLowerCase() !== typed)
    .map((insert) => ({ insert, start, about: key.about }));
}

/** The keys or values that could finish the word before the caret. */
export function completeFilter(text: string, caret = text.length): Completion[] {
  const word = (
    text
      .slice(0, caret)
      .split(/[\s(|]/)
      .at(-1) ?? ""
  )
    .replace(/^[-!]+/, "")
    .toLowerCase();
  const [, name, typed] = /^([^:=!]+)(?::|!?=)(?:.*,)?(.*)$/.exec(word) ?? [];
  if (name !== undefined && typed !== undefined) {
    return valueCompletions(keyNamed(name), typed, caret - typed.length).slice(0, MOST_COMPLETIONS);
  }
  return KEYS.filter((key) => key.name.toLowerCase().startsWith(word))
    .slice(0, MOST_COMPLETIONS)
    .map((key) => ({ insert: `${key.name}:`, start: caret - word.length, about: key.about }));
}
