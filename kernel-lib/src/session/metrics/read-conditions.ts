import { typedValue } from '../../agent/index.js';
import { AskbookError } from '../../protocol/index.js';
import type { Filter, Operator, SemanticModel } from '../../semantic/index.js';
import { findNamed } from './find-named.js';

const OPERATORS: Readonly<Record<string, Operator>> = {
  '!=': 'not_in',
  '<>': 'not_in',
  '>=': 'gte',
  '<=': 'lte',
  '=': 'in',
  '>': 'gt',
  '<': 'lt',
  contains: 'contains',
  'is null': 'is_null',
  'is not null': 'not_null',
};
const CONDITION = /^(.+?)\s*(!=|<>|>=|<=|=|>|<|(?<=\s)(?:contains\b|is (?:not )?null$))\s*(.*)$/is;
const REMEDY = `Write NAME = A, B or one of != > >= < <= contains, "is null" and "is not null". Put ; between conditions, and quotes around a value that holds , ; or an operator.`;

/** Splits at a mark, except inside quotes that open a word: the one in O'Hare opens none. */
function split(text: string, mark: ';' | ','): string[] {
  const part = new RegExp(`(?:(?<![^\\s,;=<>])(?:"[^"]*"|'[^']*')|[^${mark}])+`, 'g');
  return (text.match(part) ?? []).map((each) => each.trim()).filter(Boolean);
}

/** Reads `region = West, East; revenue > 1000; discounted`. */
export function readConditions(text: string, model: SemanticModel, home: string | undefined) {
  const filters: Filter[] = [];
  const segments: string[] = [];
  for (const condition of split(text, ';')) {
    const [, name, sign = '', rest = ''] = CONDITION.exec(condition) ?? [];
    const operator = OPERATORS[sign.toLowerCase()];
    if (name === undefined || !operator) {
      segments.push(findNamed(model, condition, ['segment'], home).path);
      continue;
    }
    const values = split(rest, ',').map((value) => {
      const quoted = /^(?:"([^"]*)"|'([^']*)')$/.exec(value);
      // "West and quantity > 2" and 1,000 would each be read as something else.
      if (!quoted && (/[=<>]/.test(value) || /\d,\d{3}(?!\d)/.test(rest)))
        throw new AskbookError(
          'usage',
          `“${condition}” is not one condition on plain values.`,
          REMEDY,
        );
      return quoted ? (quoted[1] ?? quoted[2] ?? '') : typedValue(value);
    });
    const { path } = findNamed(model, name, ['dimension', 'measure'], home);
    filters.push({ member: path, operator, values });
  }
  return { filters, segments };
}
