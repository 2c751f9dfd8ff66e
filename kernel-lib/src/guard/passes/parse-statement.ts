import { AskbookError } from '../../protocol/index.js';
import type { Engine, Statement } from '../engine.js';
import { tokenize, type Token } from '../text/tokens.js';
import { limitDepth, treeTooDeep } from './limit-size.js';
import { severalStatements, type Command } from './read-command.js';

export async function parseStatement(command: Command, engine: Engine): Promise<Statement> {
  const sql = command.query;
  const tokens = tokenize(sql);
  const parsed = await engine.parse(sql);
  if (parsed.kind === 'not-select') throw notSelect(tokens);
  if (parsed.kind === 'error') throw syntaxError(command, parsed.message, parsed.at);

  const [tree, ...others] = parsed.trees;
  if (!tree) throw new AskbookError('usage', 'EXPLAIN has no query.', 'Write a SELECT after it.');
  if (others.length > 0) throw severalStatements();
  limitDepth(tree);
  return { sql, tokens, tree, survey: engine.survey(tree) };
}

function notSelect(tokens: readonly Token[]): AskbookError {
  const verb = tokens.find(({ kind }) => kind === 'word')?.key ?? '';
  const readsOnly = /^(select|from|with|pivot(_wider)?|describe|summarize)$/.test(verb);
  if (readsOnly && tokens.some(({ key }) => key === 'pivot' || key === 'pivot_wider')) {
    return new AskbookError(
      'not-allowed',
      'A PIVOT that does not list its values has to create a type in the database.',
      "List them, as in PIVOT sales ON region IN ('East', 'West') USING sum(amount).",
    );
  }
  return new AskbookError(
    'not-read-only',
    `Askbook only reads data, and this ${verb.toUpperCase()} statement is not a SELECT.`,
    'Write a SELECT, or use another client to change the database.',
  );
}

function syntaxError({ before, query }: Command, message: string, at?: number): AskbookError {
  if (/stack depth|expression depth|memory exhausted/i.test(message)) return treeTooDeep();
  const reason = message.split('\n', 1).join('').slice(0, 200).replace(/\.$/, '');
  let place = '';
  if (at !== undefined) {
    const lines = (before + Array.from(query).slice(0, at).join('')).split(/\r\n?|\n/);
    place = ` at line ${lines.length}, column ${Array.from(lines.at(-1) ?? '').length + 1}`;
  }
  return new AskbookError(
    'sql-syntax',
    `The SQL cannot be read${place}: ${reason}.`,
    'Correct it and run it again.',
  );
}
