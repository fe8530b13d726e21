import { distance } from "fastest-levenshtein";

/** The sentence that suggests the nearest of `choices`, or nothing when none is near. */
export function didYouMean(word: string, choices: Iterable<string>): string {
  const typed = word.toLowerCase().slice(0, 64);
  let nearest: string | undefined;
  let least = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const choice of choices) {
    const edits = distance(typed, choice.toLowerCase());
    if (edits < least) [nearest, least] = [choice, edits];
  }
  return nearest === undefined ? "" : ` Did you mean "${nearest}"?`;
}
