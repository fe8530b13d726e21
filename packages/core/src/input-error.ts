/** Input that cannot be used. Its message is for the user, who never sees a stack trace for it. */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(
    readonly reason: string,
    /** The file or URL, and the place in it, such as "line 12" or "byte 4096". */
    readonly where: { readonly file?: string; readonly place?: string } = {},
  ) {
    const location = [where.file, where.place].filter(Boolean).join(", ");
    super(location ? `${location}: ${reason}` : reason);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
