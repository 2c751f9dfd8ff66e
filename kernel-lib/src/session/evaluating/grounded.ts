import { figuresHold } from '../../agent/index.js';
import { literalPattern, type Answer, type Table } from '../../protocol/index.js';

const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:[a-z]*)';
const DATES = [
  String.raw`\d{4}-\d\d(?:-\d\d)?(?:[T ]\d\d:[\d:]+)?`,
  String.raw`\b(?:\d\d? )?${MONTH} (?:\d\d?, )?\d{4}`,
  String.raw`\b[QH][1-4] \d{4}`,
];
/** How many rows tie, or have a value, is counted from the table and is not in it. */
const TALLIES = [String.raw` and \d+ more\b`, String.raw`\b\d+ of (?=[\d,]+ rows)`];

/** True when each figure in the text is in one of the answer's tables, or follows from it. */
export function isGrounded(answer: Answer): boolean {
  const tables = [answer, ...(answer.steps ?? [])].map(withNullsNamed);
  // A name such as "P95 latency" holds no figure.
  const names = tables
    .flatMap(({ columns }) => columns.map(({ name, title }) => title ?? name.replaceAll('_', ' ')))
    .filter((name) => /\d/.test(name) && /\p{L}/u.test(name))
    .map(literalPattern);
  return answer.text
    .replace(new RegExp([...names, ...DATES, ...TALLIES].join('|'), 'gi'), ' ')
    .split(/(?<=[.!?;])\s+|\n/)
    .every((sentence) => tables.some((table) => figuresHold(sentence, table)));
}

function withNullsNamed({ columns, rows, truncated }: Table): Table {
  const named = rows.map((row) =>
    row.map((cell, at) => (columns[at]?.type === 'number' ? cell : (cell ?? 'NULL'))),
  );
  return { columns, rows: named, truncated };
}
