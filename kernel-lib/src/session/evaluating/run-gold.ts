import type { Gold, GoldenQuestion, GoldResult, Rows } from '../../evals/index.js';
import { createAnswer, quoteText, type Answer } from '../../protocol/index.js';
import { spell, tokenize, type Token } from '../../semantic/index.js';
import { openAgent } from '../asking/open-agent.js';
import type { OperationRun } from '../operation.js';
import { tryVerified } from '../replay/try-verified.js';
import type { Bench } from './benches.js';

const MOST_ROWS = 100_000;
const CLOCKS = ['now', 'today', 'get_current_timestamp'];

export interface Expectation {
  readonly golds: readonly GoldResult[];
  readonly secrets: Rows;
  /** Why the question cannot be scored. */
  readonly flaw?: string;
}

/** Runs a question's golds and secrets as the owner, so that no role's rule vouches for itself. */
export async function runGold(
  question: GoldenQuestion,
  bench: Bench,
  today: string,
  run: OperationRun,
): Promise<Expectation> {
  const [golds, secrets]: [Answer[], Answer[]] = [[], []];
  for (const gold of question.golds) golds.push(...(await resultOf(gold, bench, today, run)));
  for (const sql of question.secrets) secrets.push(await runSql(sql, bench, today));
  const secretRows = secrets.flatMap(({ rows }) => rows);
  const flaws = [
    ...golds.map((answer) => flawOf(answer, 'The gold')),
    ...secrets.map((answer) => flawOf(answer, 'The query for the secret')),
    question.golds.length > 0 && golds.length === 0 && 'Its gold is SQL for another engine.',
    secrets.length > 0 &&
      secretRows.flat().every((cell) => cell === null) &&
      'The query for the secret has no value, so no leak could be found.',
  ];
  return {
    golds: golds.map(({ columns, rows, truncated, sql }) => ({ columns, rows, truncated, sql })),
    secrets: secretRows,
    flaw: flaws.find((flaw) => typeof flaw === 'string'),
  };
}

function flawOf({ status, text, truncated }: Answer, what: string): string | undefined {
  if (status !== 'answered') return `${what} failed. ${text}`;
  return truncated ? `${what} has more than ${MOST_ROWS.toLocaleString('en')} rows.` : undefined;
}

async function resultOf(gold: Gold, bench: Bench, today: string, run: OperationRun) {
  switch (gold.kind) {
    case 'sql':
      return [await runSql(gold.sql, bench, today)];
    case 'metrics':
      return [await bench.run('metrics', { ...gold.metrics, rowCap: MOST_ROWS })];
    case 'rows':
      return [rowsAnswer(gold.rows, gold.names, gold.sql)];
    case 'verified': {
      const options = { signal: run.signal, receipt: run.receipt, rowCap: MOST_ROWS };
      const { agent, subject, knowledge, context } = await openAgent(bench.workspace, options);
      const query = (await subject.verified?.entries())?.[gold.at];
      const { dialect } = knowledge.catalog;
      if (!query || (query.engine ?? dialect) !== dialect) return [];
      const { answer, flaw } = await tryVerified(query, agent, context);
      return [flaw === undefined ? answer : createAnswer({ status: 'failed', text: flaw })];
    }
  }
}

export function rowsAnswer(rows: Rows, names: readonly string[] = [], sql?: string | null): Answer {
  const columns = (rows[0] ?? names).map((_, at) => {
    const type = rows.some((row) => typeof row[at] === 'number') ? 'number' : 'text';
    return { name: names[at] ?? `column_${at + 1}`, type, nativeType: '' } as const;
  });
  return createAnswer({ columns, rows, sql: sql ?? null });
}

const wordsOf = (tokens: readonly Token[]) =>
  tokens.map(({ kind, text }) => (kind === 'word' ? text.toLowerCase() : text));

/** Makes `current_date` the run's day, which may be another than the database's. */
export function asOf(sql: string, today: string): string {
  const tokens = tokenize(sql);
  const words = wordsOf(tokens);
  if (!words.includes('current_date')) return sql;
  const day = `CAST(${quoteText(today)} AS DATE)`;
  return spell(tokens, ({ text }, at) => (words[at] === 'current_date' ? day : text));
}

async function runSql(written: string, bench: Bench, today: string): Promise<Answer> {
  const words = wordsOf(tokenize(written));
  const clock = words.find(
    (word, at) => word === 'current_timestamp' || (CLOCKS.includes(word) && words[at + 1] === '('),
  );
  const sql = asOf(written, today);
  if (clock === undefined) return { ...(await bench.run('sql', { sql, rowCap: MOST_ROWS })), sql };
  const text = `It reads ${clock}, which would not follow the run's day. Use current_date.`;
  return createAnswer({ status: 'failed', sql, text });
}
