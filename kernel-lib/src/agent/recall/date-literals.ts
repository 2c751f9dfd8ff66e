import { nameWords } from '../../grounding/index.js';
import { expressionsOf, selectsOf, tokenizeSql } from '../../guard/index.js';
import type { Call, ColumnUse, Expression, Literal, QueryOutline } from '../../protocol/index.js';
import { columnsIn, rootsOf } from '../reconcile/sql-facts.js';
import { dateIn } from './move-sql.js';

const COMPARISON = /^([<>=]+|in|between|i?like|starts_with)$/;
const WHOLE_DAY = /^\d{4}-\d\d-\d\d([T ][\d:.+Z-]+| ?%)?$/;
const MONTH_OR_YEAR = /^\d{4}(-\d\d)?(-?%)?$/;
const DATE_NAME = /(^|(?<!per) )(date|day|week|month|period|time|timestamp|at|on|dt|ds)$/;
const YEAR_NAME = /(^|(?<!per) )(year|yr|fy)$|^year (num|number|no)$/;
const KEEPS_DATE =
  /^(cast|coalesce|min|max|least|greatest|date|date_?trunc|time_bucket|timezone|last_day|strftime|to_char|strptime|to_date|to_timestamp|substr|substring|left|[+-])$/;

/**
 * What looks like a date in the SQL and, in at least one place, may be something else: the second
 * 2026 of `year(day) = 2026 AND id <> 2026`.
 */
export function doubtfulDates(sql: string, outline: QueryOutline): string[] {
  const all = [...new Set(selectsOf(outline).flatMap(rootsOf).flatMap(expressionsOf))];
  const calls = all.filter((each) => each.kind === 'call');
  const literals = all.filter((each) => each.kind === 'literal');
  const isCertain = (literal: Literal) =>
    isDateIn(
      literal,
      calls.find(({ args }) => args.includes(literal)),
    );
  const written = tokenizeSql(sql).flatMap((token) => dateIn(token) ?? []);
  return [...new Set(written)].filter((date) => {
    const found = literals.filter(
      ({ value }) => dateIn({ kind: 'string', text: `'${value}'` }) === date,
    );
    // The outline leaves out LIMIT, VALUES and table functions, where only a whole day is safe.
    const hasUnseen = found.length < written.filter((each) => each === date).length;
    return !found.every(isCertain) || (hasUnseen && !WHOLE_DAY.test(date));
  });
}

function isDateIn(literal: Literal, call: Call | undefined): boolean {
  const { value } = literal;
  if (call && /^make_(date|timestamp)$/.test(call.name)) return call.args[0] === literal;
  const others = call?.args.filter((arg) => arg.kind === 'subquery' || columnsIn(arg).length > 0);
  if (!call || !COMPARISON.test(call.name) || !others?.length) return WHOLE_DAY.test(value);
  if (/^\d{4}$/.test(value)) return others.every(isYear);
  return (WHOLE_DAY.test(value) || MONTH_OR_YEAR.test(value)) && others.every(isDate);
}

/** A date, or the text of one. */
function isDate(expression: Expression): boolean {
  const meant = behind(expression);
  if (meant.kind === 'call') return KEEPS_DATE.test(meant.name) && meant.args.some(isDate);
  if (meant.kind !== 'column') return false;
  const type = meant.origin?.column.type;
  return type === 'date' || type === 'timestamp' || DATE_NAME.test(nameOf(meant));
}

function isYear(expression: Expression): boolean {
  const meant = behind(expression);
  if (meant.kind === 'column') return YEAR_NAME.test(nameOf(meant));
  if (meant.kind !== 'call') return false;
  const { name, args } = meant;
  const constants = args.flatMap((arg) => (arg.kind === 'literal' ? [arg.value] : [])).join();
  if (/^(cast|min|max)$/.test(name)) return args.every(isYear);
  if (/^(extract|datepart)$/.test(name)) return /^(iso)?years?$/i.test(constants);
  if (/^(strftime|to_char)$/.test(name)) return /^(%Y|yyyy)$/i.test(constants);
  if (/^(substr|substring|left)$/.test(name)) return /^(1,)?4$/.test(constants) && isDate(meant);
  return /^(iso)?year$/.test(name);
}

/** What a subquery works out under a column's name, or as its one value. */
function behind(expression: Expression): Expression {
  const inner =
    expression.kind === 'subquery'
      ? selectsOf(expression.query)[0]?.items[0]
      : expression.kind === 'column' && !expression.origin && expression.source?.query
        ? selectsOf(expression.source.query)[0]?.items.find(
            ({ alias }) => alias?.toLowerCase() === expression.name.toLowerCase(),
          )
        : undefined;
  return inner?.value ?? expression;
}

const nameOf = ({ name, origin }: ColumnUse) => nameWords(origin?.column.name ?? name).join(' ');
