/** The server's limits, which the browser applies too. `limit_cases.json` binds the two. */

/** Of a message or its associated data, in bytes. */
export const MAX_LENGTH = 131_072;
export const MAX_UPLOAD_BYTES = 64 << 20;
export const MAX_UPLOAD_FILES = 20_000;
