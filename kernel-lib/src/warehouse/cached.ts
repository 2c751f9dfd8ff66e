export interface Cached<Value> {
  get(): Promise<Value>;
  forget(): void;
}

/** Reads once for all callers, and again after `forget` or a failure. */
export function cached<Value>(read: () => Promise<Value>): Cached<Value> {
  let value: Promise<Value> | undefined;
  const forget = () => {
    value = undefined;
  };
  return {
    forget,
    get: () =>
      (value ??= read().catch((error: unknown) => {
        forget();
        throw error;
      })),
  };
}
