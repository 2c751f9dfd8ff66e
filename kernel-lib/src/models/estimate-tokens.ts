/** Errs on the high side: names and punctuation make short tokens. */
export const estimateTokens = (text: string) => Math.ceil(Buffer.byteLength(text) / 2.8);
