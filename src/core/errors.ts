/** A failure that the user can mend. The message names the cause and the remedy, and is printed with no stack. */
export class UserError extends Error {
  override name = "UserError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
