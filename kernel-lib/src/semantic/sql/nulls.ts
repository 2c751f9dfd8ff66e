import { groupEnd, isName, operandEnd, primaryEnd, splitAt, textAt } from './tokens.js';
import type { Token } from './tokens.js';

// Proofs about SQL whose columns are qualified. Whatever they do not recognise is not proved.

/** Says which columns are taken to be null. Both names are as the SQL spells them. */
export type NullColumns = (table: string, column: string) => boolean;

type Tokens = readonly Token[];

/** True when the condition is sure to be false or null. */
export function neverHolds(tokens: Tokens, nulls: NullColumns): boolean {
  const fails = (part: Tokens) => neverHolds(part, nulls);
  const choices = splitAt(tokens, 'or');
  if (choices.length > 1) return choices.every(fails);
  const demands = splitAt(tokens, 'and');
  if (demands.length > 1) return demands.some(fails);
  if (textAt(tokens, 0) === '(' && groupEnd(tokens, 0) === tokens.length) {
    return !hasQuery(tokens) && fails(tokens.slice(1, -1));
  }
  const end = operandEnd(tokens, 0);
  const demandsValue = wordsAt(tokens, end, 4) === 'is not null';
  return staysNull(demandsValue ? tokens.slice(0, end) : tokens, nulls);
}

/** True when the value is sure to be null. */
export function staysNull(tokens: Tokens, nulls: NullColumns): boolean {
  if (hasQuery(tokens)) return false;
  const terms = splitAt(tokens, 'or', 'and');
  if (terms.length > 1) return terms.every((term) => staysNull(term, nulls));
  if (textAt(tokens, 0) === 'not') return staysNull(tokens.slice(1), nulls);
  if (splitAt(tokens, 'is', 'isnull', 'notnull', ',').length > 1) return false;

  const [subject = [], ...tests] = splitAt(tokens, 'in', 'between');
  // `NULL IN list` may be false, as the list may be empty.
  const inList = textAt(tokens, subject.length) === 'in' && textAt(tests[0] ?? [], 0) !== '(';
  const operands = inList || tests.length > 1 ? undefined : operandsOf(subject);
  if (!operands) return false;
  const isNull = (one: Tokens) => primaryStaysNull(one.slice(0, primaryEnd(one, 0)), nulls);
  if (splitAt(subject, '|').length === 1) return operands.some(isNull);
  // `||` passes a null on for text, but not for arrays.
  const isText = ([only, ...more]: Tokens) => more.length === 0 && /^'[^{[]/.test(only?.text ?? '');
  const values = operands.filter((one) => !isText(one));
  return values.length > 0 && values.length < operands.length && values.every(isNull);
}

function hasQuery(tokens: Tokens): boolean {
  const start = /^\( (select|with|from|values|table)$/;
  return tokens.some(({ text }, index) => text === '(' && start.test(wordsAt(tokens, index, 2)));
}

function wordsAt(tokens: Tokens, start: number, count: number): string {
  return tokens
    .slice(start, start + count)
    .map(({ text }) => text.toLowerCase())
    .join(' ');
}

const NULL_PASSING_OPERATOR = /^([-+*/%^<>=!|]|\/\/|\*\*|not|i?like)$/;

/** The operands, if nothing stands between them but operators that pass a null on. */
function operandsOf(tokens: Tokens): Tokens[] | undefined {
  const operands: Tokens[] = [];
  let lastEnd = -1;
  for (let index = 0; index < tokens.length;) {
    if (wordsAt(tokens, index, 3) === 'at time zone') index += 3;
    else if (NULL_PASSING_OPERATOR.test(textAt(tokens, index))) index++;
    else {
      const end = operandEnd(tokens, index);
      const quantified = /^(any|all|some)$/.test(textAt(tokens, index));
      if (end === index || index === lastEnd || quantified) return undefined;
      operands.push(tokens.slice(index, end));
      index = lastEnd = end;
    }
  }
  return operands;
}

const NULL_WITH_FIRST =
  /^((try_)?cast|nullif|lower|upper|initcap|[lr]?trim|[lr]pad|left|right|substr(ing)?|replace|length|md5|round|trunc|floor|ceil(ing)?|abs|sign|sqrt|ln|exp|date|year|quarter|month|day|hour|strftime|(try_)?strptime|to_(char|date|timestamp))$/;
const NULL_WITH_LAST = /^(date_trunc|date_part|extract|timezone)$/;

function primaryStaysNull(tokens: Tokens, nulls: NullColumns): boolean {
  const [first, second, third] = tokens;
  const word = textAt(tokens, 0);
  const isNull = (part: Tokens = []) => staysNull(part, nulls);
  if (word === '(') return isNull(tokens.slice(1, -1));
  if (word === 'case') return caseStaysNull(tokens.slice(1, -1), nulls);
  if (tokens.length === 1) return word === 'null';
  if (second?.text === '.') {
    return tokens.length === 3 && isName(first) && isName(third) && nulls(first.text, third.text);
  }
  if (second?.text !== '(' || groupEnd(tokens, 1) !== tokens.length) return false;
  const given = splitAt(tokens.slice(2, -1), ',', word === 'extract' ? 'from' : 'as');
  if (word === 'coalesce') return given.every(isNull);
  if (NULL_WITH_LAST.test(word)) return isNull(given.at(-1));
  return NULL_WITH_FIRST.test(word) && isNull(given[0]);
}

function caseStaysNull(body: Tokens, nulls: NullColumns): boolean {
  const [cases = [], otherwise] = splitAt(body, 'else');
  if (otherwise && !staysNull(otherwise, nulls)) return false;
  const [subject = [], ...branches] = splitAt(cases, 'when');
  return branches.every((branch) => {
    const [test = [], result = []] = splitAt(branch, 'then');
    const skipped = subject.length > 0 ? staysNull(subject, nulls) : neverHolds(test, nulls);
    return skipped || staysNull(result, nulls);
  });
}
