import type { Catalog, Parameter } from '../../protocol/index.js';
import { emptySurvey, type Engine, type Statement } from '../engine.js';
import { resolveOutline } from '../outline/resolve-outline.js';
import { splice, type Edit } from '../text/splice.js';
import { tokenize } from '../text/tokens.js';
import { writeParameters } from '../text/write-parameters.js';
import { allowNodes } from './allow-nodes.js';
import { checkParameters } from './check-parameters.js';
import { withinStack } from './limit-size.js';
import { parseStatement } from './parse-statement.js';
import type { Command } from './read-command.js';
import { resolveTables } from './resolve-tables.js';

/**
 * Parses the query, and gives the parameters that are left to bind. For an engine with a spelling
 * of its own, the text is put into that first, so that every later pass reads what will run.
 */
export async function readQuery(
  command: Command,
  parameters: readonly Parameter[],
  catalog: Catalog,
  engine: Engine,
): Promise<{ statement: Statement; parameters: readonly Parameter[] }> {
  if (!engine.respell) return { statement: await parseStatement(command, engine), parameters };

  const tokens = tokenize(command.query);
  const survey = emptySurvey();
  for (const { kind, text } of tokens)
    if (kind === 'parameter') survey.parameters.add(text.slice(1));
  checkParameters({ survey, tokens }, parameters);
  const query = engine.respell(writeParameters(command.query, parameters, catalog.dialect));
  const statement = await parseStatement({ ...command, query }, engine);
  const edits = alignments(statement, catalog, engine);
  if (edits.length === 0) return { statement, parameters: [] };
  const aligned = { ...command, query: splice(query, edits) };
  return { statement: await parseStatement(aligned, engine), parameters: [] };
}

function alignments(statement: Statement, catalog: Catalog, engine: Engine): Edit[] {
  allowNodes(statement, engine);
  const tables = resolveTables(statement, catalog);
  const resolve = () =>
    withinStack(() =>
      resolveOutline(engine.draft(statement.tree), { tables, parameters: [], catalog }),
    );
  return engine.align?.(statement, tables, resolve) ?? [];
}
