import type { Body } from "../http/range";
import { Refusal } from "../http/refusal";

/** An upload that has arrived whole, in the store's `uploadFolder`. */
export interface UploadedFile {
  readonly path: string;
  readonly bytes: number;
  readonly sha256: string;
}

/** All of a library's state. Every write appears whole or not at all. Keys are paths of hex names. */
export interface Store {
  readonly name: string;
  readonly uploadFolder: string;
  /** Rejects unless the store can be reached. */
  check(): Promise<void>;
  /** The key stands for the file's hash, so one that is taken already holds the same. May move the file. */
  putFile(key: string, file: UploadedFile): Promise<void>;
  /** Undefined if there is no such key, here and in `get`. */
  read(key: string, offset: number, length: number): Promise<Body | undefined>;
  get(key: string): Promise<string | undefined>;
  /** Replaces the text with what `change` makes of it, unless that is undefined. No write between the two is lost. */
  update(key: string, change: (held: string | undefined) => string | undefined): Promise<void>;
  /** Of any number of callers with one key, one writes and is given true. */
  create(key: string, text: string): Promise<boolean>;
  /** The keys in a folder, given with its closing slash. */
  list(folder: string): Promise<string[]>;
  /** Changes with every write in the folder, and costs far less than reading it. Undefined if it cannot be told yet. */
  versionOf(folder: string): Promise<string | undefined>;
}

/** The most that S3 takes in one request. */
export const LARGEST_OBJECT = 5 * 2 ** 30;

export const storeFull = (): Refusal =>
  new Refusal(507, "The library's disk is full. Nothing was stored; try again once its owner has made room.");

export const storeUnreachable = (why: string): Refusal =>
  Object.assign(new Refusal(503, `The library's store is not available (${why}). Try again later.`), {
    cause: why,
  });

/** Waiting does not help with these. */
export function storeMisconfigured(why: string, remedy: string): Refusal {
  const message = `The library's store is not available (${why}). Its owner must ${remedy}, and restart the library.`;
  return Object.assign(new Refusal(503, message), { cause: `${why}; ${remedy}` });
}
