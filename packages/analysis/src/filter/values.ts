import { parseId } from "@dreamscope/core";
import { didYouMean } from "../did-you-mean";
import { FilterMistake, type Operator, type Word } from "./syntax";

/** `any` is for a log's own fields, whose type only the value tells. */
export type ValueType = "number" | "id" | "flag" | "text" | "path" | "any" | readonly string[];
export type ValueTest = (value: unknown) => boolean;
type Comparison = Exclude<Operator, "!=">;

const FLAGS: Record<string, boolean> = { true: true, yes: true, false: false, no: false };

const ORDERS: Record<Comparison, (order: number) => boolean> = {
  ":": (order) => order === 0,
  "=": (order) => order === 0,
  "<": (order) => order < 0,
  "<=": (order) => order <= 0,
  ">": (order) => order > 0,
  ">=": (order) => order >= 0,
};

/** A float32 equals the decimal that it prints as. NaN for what is no number, which fails every test. */
function order(value: unknown, operand: number): number {
  if (typeof value !== "number") return Number.NaN;
  return !Number.isInteger(value) && value === Math.fround(operand) ? 0 : value - operand;
}

function readNumber(text: string): number | undefined {
  return text.trim() === "" || !Number.isFinite(Number(text)) ? undefined : Number(text);
}

const readId = (text: string): number | undefined =>
  parseId(text) ?? (/^\d{9,10}$/.test(text) ? Number(text) : undefined);

/** The bounds of `5`, `5..9`, `5..` or `..9`. */
export function readBounds(text: string, read = readNumber): [number, number] | undefined {
  const parts = text.split("..");
  const [low = "", high = low] = parts;
  if (parts.length > 2 || low + high === "") return undefined;
  const from = low === "" ? Number.NEGATIVE_INFINITY : read(low);
  const to = high === "" ? Number.POSITIVE_INFINITY : read(high);
  return from === undefined || to === undefined ? undefined : [from, to];
}

function numberTest(operator: Comparison, word: Word, type: "number" | "id"): ValueTest {
  const bounds = readBounds(word.text, type === "id" ? readId : readNumber);
  const example = type === "id" ? "an id such as 0x5000000A" : "a number, or a range such as 300..500";
  if (!bounds) throw new FilterMistake(`"${word.text}" is not ${example}.`, word);
  const [from, to] = bounds;
  if (from === to) return (value) => ORDERS[operator](order(value, from));
  if (!isEquality(operator)) throw new FilterMistake(`A range takes ":", not "${operator}".`, word);
  if (from > to) throw new FilterMistake("This range runs backwards.", word);
  return (value) => order(value, from) >= 0 && order(value, to) <= 0;
}

function flagTest(word: Word): ValueTest {
  const typed = word.text.toLowerCase();
  if (!Object.hasOwn(FLAGS, typed)) throw new FilterMistake("This takes true or false.", word);
  return (value) => value === FLAGS[typed];
}

export function textTest(operator: Comparison, text: string): ValueTest {
  const wanted = text.toLowerCase();
  if (operator === "=") return (value) => typeof value === "string" && value.toLowerCase() === wanted;
  return (value) => typeof value === "string" && value.toLowerCase().includes(wanted);
}

/** `body` takes in `body.velocity` too, unless it follows `=`. */
function pathTest(operator: Comparison, text: string): ValueTest {
  const isSame = textTest("=", text);
  const prefix = `${text.toLowerCase()}.`;
  return (value) => isSame(value) || (operator === ":" && String(value).toLowerCase().startsWith(prefix));
}

/** The names that a word stands for: itself, else those that start with it, else those that contain it. */
export function namesMeant(word: Word, names: readonly string[]): string[] {
  const plain = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, "");
  const typed = plain(word.text);
  const exact = names.filter((name) => plain(name) === typed);
  const starting = names.filter((name) => plain(name).startsWith(typed));
  const containing = names.filter((name) => plain(name).includes(typed));
  const meant = [exact, starting, containing].find((found) => found.length > 0);
  if (meant && typed !== "") return meant;
  const hint = didYouMean(word.text, names) || ` It is one of ${names.join(", ")}.`;
  throw new FilterMistake(`"${word.text}" is no value of this key.${hint}`, word);
}

function anyTest(operator: Comparison, word: Word): ValueTest {
  if (!isEquality(operator)) return numberTest(operator, word, "number");
  const tests = [textTest("=", word.text)];
  if (readBounds(word.text)) tests.push(numberTest(operator, word, "number"));
  else tests.push(textTest(operator, word.text));
  if (Object.hasOwn(FLAGS, word.text.toLowerCase())) tests.push(flagTest(word));
  return (value) => tests.some((test) => test(value));
}

export const isEquality = (operator: Operator): boolean => operator === ":" || operator === "=";

/** Throws a `FilterMistake` where the word or the operator does not suit the type. */
export function valueTest(type: ValueType, operator: Comparison, word: Word): ValueTest {
  if (word.text === "*" && !word.quoted && isEquality(operator)) return () => true;
  if (type === "number" || type === "id") return numberTest(operator, word, type);
  if (type === "any") return anyTest(operator, word);
  if (!isEquality(operator)) throw new FilterMistake(`Only numbers compare with "${operator}".`, word);
  if (type === "flag") return flagTest(word);
  if (type === "text") return textTest(operator, word.text);
  if (type === "path") return pathTest(operator, word.text);
  const meant = new Set<unknown>(namesMeant(word, type));
  return (value) => meant.has(value);
}
