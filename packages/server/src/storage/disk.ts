import { storeFull, storeUnreachable } from "./store";

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

/** Tells the client the kind of failure, and none of the server's paths. */
export async function onDisk<Result>(operation: () => Promise<Result>): Promise<Result> {
  try {
    return await operation();
  } catch (error) {
    const { code = "", syscall } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    throw ["ENOSPC", "EDQUOT"].includes(code) ? storeFull() : storeUnreachable(`${code} on ${syscall}`);
  }
}
