import type { Body } from "../http/range";
import { Refusal } from "../http/refusal";

/** An upload that has arrived whole, in the store's `spoolFolder`. */
export interface Spooled {
  readonly path: string;
  readonly bytes: number;
  readonly sha256: string;
}

/** All of a library's state. Every write appears whole or not at all. Keys are paths of hex names. */
export interface Store {
  readonly name: string;
  readonly spoolFolder: string;
  /** Rejects unless the store can be reached. */
  check(): Promise<void>;
  /** The key stands for the file's hash, so one that is taken already holds the same. May move the file. */
  putFile(key: string, file: Spooled): Promise<void>;
  /** Undefined if there is no such key, here and in `get`. */
  read(key: string, offset: number, length: number): Promise<Body | undefined>;
  get(key: string): Promise<string | undefined>;
  put(key: string, text: string): Promise<void>;
  /** Of any number of callers with one key, one writes and is given true. */
  create(key: string, text: string): Promise<boolean>;
  /** The keys in a folder, given with its closing slash. */
  list(folder: string): Promise<string[]>;
}

export const storeFull = (): Refusal =>
  new Refusal(507, "The library's disk is full. Nothing was stored; try again once its owner has made room.");

export const storeUnreachable = (why: string): Refusal =>
  Object.assign(new Refusal(503, `The library's store is not available (${why}). Try again later.`), {
    cause: why,
  });
