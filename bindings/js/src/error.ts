export type ErrorCode =
  "invalid_argument" | "too_large" | "degenerate" | "unsupported" | "out_of_memory" | "corrupt" | "io";

/** What every call throws. A call that fails changes nothing. */
export class IsohullError extends Error {
  override readonly name = "IsohullError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}
