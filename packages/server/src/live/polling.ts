// Files are polled, because change notifications are unreliable on network shares and for a file that Windows holds open.
import { InputError, messageOf } from "@dreamscope/core";

export const POLL_MS = 40;
/** Not there yet, or locked by its writer. */
const TEMPORARY_ERRORS = ["ENOENT", "EBUSY", "EPERM"];

/** Undefined if the operation is worth trying again at the next poll. */
export async function unlessUnavailable<Result>(
  path: string,
  operation: Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await operation;
  } catch (error) {
    if (TEMPORARY_ERRORS.includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw new InputError(`cannot be followed: ${messageOf(error)}`, { file: path });
  }
}
