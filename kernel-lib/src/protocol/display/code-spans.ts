// Only a pair that stands between words: in sql`…` or a quoted "`a`", the backticks are meant.
const SPAN = /(?<=^|[\s(])`([^`\n]+)`(?=$|[\s.,;:!?)])/;

/** Splits one of Askbook's messages into its words and the commands that it puts in backticks. */
export function codeSpans(message: string): { text: string; isCode: boolean }[] {
  return message.split(SPAN).map((text, at) => ({ text, isCode: at % 2 === 1 }));
}
