import { z } from 'zod';
import {
  checkSource,
  ofKnownVersion,
  parseSource,
  projectError,
  readSource,
} from '../../semantic/index.js';
import type { YamlSource } from '../../semantic/index.js';
import { checkSchema, fileSchema } from './check-schema.js';
import { defineCheck, type CheckSet } from './check.js';
import { flawOf } from './flaws.js';

export const CHECKS_FILE = 'checks.yaml';

export async function readChecks(file: string): Promise<CheckSet> {
  const source = await readSource(file);
  return settle(source, checkSource(source, fileSchema), (at) => ['checks', at]);
}

/** A cell holds what the file does, or just a list of checks, or just one. */
export async function parseChecks(cell: string): Promise<CheckSet> {
  // The first line of the cell is the magic's own.
  const text = realigned(cell);
  const source = { ...ofKnownVersion(await parseSource(`\n${text}`, 'The cell')), text };
  const { data } = source;
  if (Array.isArray(data)) {
    const checks = checkSource(source, z.array(checkSchema));
    return settle(source, { checks, statements: [] }, (at) => [at]);
  }
  if (['version', 'checks', 'statements'].some((key) => Object.hasOwn(Object(data) as object, key)))
    return settle(source, checkSource(source, fileSchema), (at) => ['checks', at]);
  return settle(source, { checks: [checkSource(source, checkSchema)], statements: [] }, () => []);
}

/** A magic's text comes trimmed, which takes the indent from the first item of a pasted list. */
function realigned(cell: string): string {
  const [first = '', ...rest] = cell.split('\n');
  const next = rest.find((line) => /^\s*[^\s#]/.test(line));
  if (!first.startsWith('- ') || next === undefined) return cell;
  const indent = next.search(/\S/) - (next.trimStart().startsWith('- ') ? 0 : 2);
  return /:\s*[|>]?\s*$/.test(first) ? cell : ' '.repeat(Math.max(0, indent)) + cell;
}

function settle(
  { file, text, lineOf }: YamlSource,
  written: Omit<z.output<typeof fileSchema>, 'version'>,
  pathOf: (at: number) => PropertyKey[],
): CheckSet {
  const checks = written.checks.map((check, at) => defineCheck(check, lineOf(pathOf(at))));
  const statements = written.statements.map((statement, at) => ({
    ...statement,
    line: lineOf(['statements', at]),
  }));
  for (const check of checks) {
    const flaw = flawOf(check);
    if (flaw) throw projectError({ file, line: check.line }, ...flaw);
  }
  const lines = new Map<string, number>();
  for (const { id, line } of [...checks, ...statements.map((one) => ({ ...one, id: one.name }))]) {
    const earlier = lines.get(id);
    if (earlier !== undefined) {
      const cause = `The name ${id} is that of line ${earlier} too.`;
      throw projectError({ file, line }, cause, 'Give each its own "name".');
    }
    lines.set(id, line);
  }
  return { file, text, checks, statements };
}
