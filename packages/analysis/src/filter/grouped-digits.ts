// A comma separates values, and the screen also prints 36570 as 36,570. This file tells the two apart.
import { FilterMistake, type Term, type Word } from "./syntax";
import { isEquality, readBounds } from "./values";

const ENDS_IN_GROUPS = /(^-?|\.\.-?)[1-9]\d{0,2}(,\d{3})*$/;
const STARTS_WITH_GROUP = /^\d{3}($|\.)/;
const GROUPED_NUMBER = /\d{1,3}(,\d{3})+/g;

const withoutCommas = (text: string): string => text.replaceAll(",", "");

/** Joins the words that read as one number or range. Their commas stay. */
function joinGroups(words: readonly Word[]): Word[] {
  const joined: Word[] = [];
  for (const word of words) {
    const last = joined.at(-1);
    const text = `${last?.text},${word.text}`;
    const continues =
      last &&
      !last.quoted &&
      !word.quoted &&
      ENDS_IN_GROUPS.test(last.text) &&
      STARTS_WITH_GROUP.test(word.text);
    if (continues && readBounds(withoutCommas(text)))
      joined[joined.length - 1] = { ...last, text, end: word.end };
    else joined.push(word);
  }
  return joined;
}

/**
 * The values of a term on a numeric key. `frame:100,200` is one frame if the recording has that many, and otherwise
 * two. On another key nothing decides, so it matches either way.
 */
export function numericValues({ operator, values }: Term, frames: number | undefined): readonly Word[] {
  const joined = joinGroups(values);
  const numbers = joined.map((word) =>
    word.quoted && !/^[\d,.-]+$/.test(word.text)
      ? word
      : { ...word, text: word.text.replace(GROUPED_NUMBER, withoutCommas) },
  );
  if (operator !== "!=" && !isEquality(operator)) {
    const [first, second] = numbers;
    if (!first || !second) return numbers;
    const span = { start: first.start, end: values.at(-1)?.end ?? first.end };
    throw new FilterMistake(`"${operator}" takes one number. Write a decimal with a point, as in 0.5.`, span);
  }
  const cannotBeList = joined.length === values.length || joined.some(({ text }) => /,0/.test(text));
  if (cannotBeList) return numbers;
  if (frames === undefined) return [...numbers, ...values.filter(({ text }) => isForwards(text))];
  const grouped = joined.flatMap(({ text }) => text.match(GROUPED_NUMBER) ?? []);
  return grouped.some((text) => Number(withoutCommas(text)) < frames) ? numbers : values;
}

function isForwards(text: string): boolean {
  const [from = 0, to = 0] = readBounds(text) ?? [];
  return from <= to;
}
