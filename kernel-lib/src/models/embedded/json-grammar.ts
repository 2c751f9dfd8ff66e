/** node-llama-cpp reads `anyOf`, which is how Zod writes a union, as `null`. It knows `oneOf`. */
export function grammarSchema(schema: unknown, keysAreNames = false): unknown {
  if (Array.isArray(schema)) return schema.map((item) => grammarSchema(item));
  if (typeof schema !== 'object' || schema === null) return schema;
  return Object.fromEntries(
    Object.entries(schema).map(([key, value]) =>
      keysAreNames
        ? [key, grammarSchema(value)]
        : [
            key === 'anyOf' ? 'oneOf' : key,
            grammarSchema(value, /^(properties|\$defs)$/.test(key)),
          ],
    ),
  );
}

/** The grammar ends in blank lines, which are not worth waiting for. */
export function isWholeJson(text: string): boolean {
  // A number could go on.
  if (/\d$/.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
