import { InputError } from "@dreamscope/core";

export const damaged = (file: string, cause: string): InputError =>
  new InputError(`the compressed data is damaged (${cause}), so nothing in it can be trusted`, { file });

/** The number by which fflate and fzstd tell their errors apart. */
export const codeOf = (error: unknown): unknown =>
  error instanceof Error && "code" in error ? error.code : undefined;
