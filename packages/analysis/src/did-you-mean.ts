import { distance } from "fastest-levenshtein";

const lettersOf = (word: string): string => [...word].sort().join("");

/** The sentence that suggests the nearest of `choices`, or nothing when none is near. */
export function didYouMean(word: string, choices: Iterable<string>): string {
  const typed = word.toLowerCase().slice(0, 64);
  let nearest: string | undefined;
  let least = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const choice of choices) {
    // Two letters swapped are two edits, but a likelier slip than two wrong letters.
    const isShuffled = lettersOf(typed) === lettersOf(choice.toLowerCase());
    const edits = distance(typed, choice.toLowerCase()) - (isShuffled ? 0.5 : 0);
    if (edits < least) [nearest, least] = [choice, edits];
  }
  return nearest === undefined ? "" : ` Did you mean "${nearest}"?`;
}
