import type { PromptMessage, PromptPart } from '../../egress/index.js';
import type { Dialect } from '../../protocol/index.js';

const ENGINES: Readonly<Record<Dialect, string>> = {
  duckdb: 'DuckDB',
  postgres: 'PostgreSQL',
  trino: 'Trino',
};
/** What a model must know of an engine, where the usual way gives a wrong number or an error. */
const HABITS: Partial<Record<Dialect, string>> = {
  trino:
    " Multiply by 1e0 before dividing integers. Write a date as DATE '2025-01-31', and a median as median(x). Do not group by an alias.",
};
const FENCE = '```';
export const REPLY_START = `${FENCE}sql\n`;
export const REPLY_STOPS = [';\n', `\n${FENCE}\n`];
export const REPLY_TOKENS = 700;

const instruction = (text: string): PromptPart => ({ kind: 'instruction', text });

/** The part of every prompt that does not change from one question to the next. */
export function sqlPrefix(dialect: Dialect, schema: string): PromptMessage[] {
  const task = `Write one ${ENGINES[dialect]} SELECT query that answers the question. Use only these tables and columns; if they cannot answer it, write SELECT NULL.${HABITS[dialect] ?? ''}`;
  return [{ role: 'system', parts: [instruction(task), { kind: 'schema', text: schema }] }];
}

export function asking(question: string, hints: readonly PromptPart[]): PromptMessage {
  return { role: 'user', parts: [...hints, { kind: 'question', text: `Question: ${question}` }] };
}

export function answering(sql: string): PromptMessage {
  return { role: 'assistant', parts: [{ kind: 'sql', text: `${REPLY_START}${sql}\n${FENCE}` }] };
}

export function objecting(objections: readonly PromptPart[]): PromptMessage {
  return { role: 'user', parts: [...objections, instruction('Write the corrected query.')] };
}

/** The same question put another way, with no sight of earlier attempts, so that agreement means something. */
export function askingAfresh(
  question: string,
  hints: readonly PromptPart[],
  tables: string | undefined,
): PromptMessage {
  return {
    role: 'user',
    parts: [
      { kind: 'question', text: question },
      ...(tables ? [{ kind: 'schema', text: `Likely tables:\n${tables}` } as const] : []),
      ...hints,
      instruction('Write the simplest query that does all that this asks, and nothing more.'),
    ],
  };
}

const FENCED = /```(?:\w*sql\w*|duckdb|postgres|trino)?\s*([^]*?)(?:```|$)/i;
const INLINE = /^\s*`([^`]+)`\s*$/;
const AFTER_A_HEADING = /^[^\n]*:\**\s*\n\s*((?:select|with)\s[^]*?)(?:;\s*\n|$)/i;

export function sqlIn(reply: string): string {
  const fenced = FENCED.exec(reply) ?? INLINE.exec(reply) ?? AFTER_A_HEADING.exec(reply);
  return (fenced?.[1] ?? reply).trim().replace(/;+$/, '').trim();
}
