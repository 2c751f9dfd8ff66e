import { quoteName, quoteText } from '../../protocol/index.js';
import { PLACEHOLDER, type Binding, type Placeholders } from './placeholders.js';

/** Why a query's placeholders cannot be given their values. */
export type BindFault = 'unknown-placeholder' | 'misplaced-placeholder';

const PIECE = new RegExp(
  [
    String.raw`\s+|--[^\n]*|/\*[^]*?\*/`,
    String.raw`[eE]'(?:[^'\\]|\\[^]|'')*'|[uU]&'(?:[^']|'')*'|(\$\w*\$)[^]*?\1`,
    `'(?:[^']|'')*'|"(?:[^"]|"")*"`,
    String.raw`(?:[a-z]\w*_)?${PLACEHOLDER.source}(?:_\w+)?`,
    String.raw`[\w$]+|<>|::|\|\||[!<>=~]+|[^]`,
  ].join('|'),
  'gi',
);
const BLANK = /^(\s|--|\/\*)/;
const LIKE = /^(i?like|!?~~)$/i;
const OTHER_PATTERN = /^(similar|glob|!?~|regexp\w*|\w*like_escape)$/i;
const ENDS_OPERAND = /^(and|or|when|then|else|end|select|from|where|on|by|having)$/i;

class Unbindable extends Error {
  constructor(readonly fault: BindFault) {
    super(fault);
  }
}

/** Writes the values into a cloud model's SQL, in one pass, each as a whole literal or name. */
export function bindSql(
  sql: string,
  placeholders: Placeholders,
): { sql: string } | { fault: BindFault } {
  const pieces = sql.match(PIECE) ?? [];
  const tokens = [...pieces.entries()].filter(([, piece]) => !BLANK.test(piece));
  const texts = tokens.map(([, text]) => text);
  const bindingOf = (name: string): Binding => {
    const binding = placeholders.bindingOf(name);
    if (!binding) throw new Unbindable('unknown-placeholder');
    return binding;
  };
  try {
    for (const [at, [position, piece]] of tokens.entries()) {
      const [name, ...others] = piece.match(PLACEHOLDER) ?? [];
      if (name === undefined) continue;
      const place = { before: texts.slice(0, at), after: texts.slice(at + 1) };
      const { kind, values } = bindingOf(name);
      const text = requoted(piece, name, kind, place);
      const isAlone = others.length === 0 && [name, `'${name}'`].includes(text);
      if (isAlone && values.length > 1) {
        const [operator, list] = bindSeveral(values, place);
        pieces[tokens[at - 1]?.[0] ?? 0] = operator;
        pieces[position] = list;
      } else if (text.startsWith('"') || (text === name && kind === 'column')) {
        const written = text === name ? text : text.slice(1, -1).replaceAll('""', '"');
        pieces[position] = quoteName(
          written.replace(PLACEHOLDER, (each) => bindingOf(each).values.join(', ')),
        );
      } else if (text === name && kind === 'number') {
        pieces[position] = values.join('');
      } else {
        pieces[position] = bindText(text === name ? `'${text}'` : text, bindingOf, place);
      }
    }
    return { sql: pieces.join('') };
  } catch (error) {
    if (error instanceof Unbindable) return { fault: error.fault };
    throw error;
  }
}

interface Place {
  readonly before: readonly string[];
  readonly after: readonly string[];
}

/** A model may build an alias from a placeholder, or put a value in a name's quotes. */
function requoted(piece: string, name: string, kind: Binding['kind'], { before }: Place): string {
  const last = before.at(-1) ?? '';
  if (piece === `"${name}"` && kind !== 'column' && /^(==?|<>|!=|i?like)$/i.test(last))
    return `'${name}'`;
  const isAlias = piece === name ? /^as$/i.test(last) : /^(\w+_)?\{\{/.test(piece);
  return isAlias ? `"${piece}"` : piece;
}

const goesOn = ({ after }: Place) => ['::', '||'].includes(after[0] ?? '');

/** What takes the place of the token before, and of the placeholder. */
function bindSeveral(values: readonly string[], place: Place): [string, string] {
  const list = values.map(quoteText).join(', ');
  const operator = place.before.at(-1) ?? '';
  const opening = place.before.findLastIndex((text) => !/^[,'{]/.test(text));
  const isListed = place.before[opening] === '(' && /^in$/i.test(place.before[opening - 1] ?? '');
  if (goesOn(place)) throw new Unbindable('misplaced-placeholder');
  if (isListed) return [operator, list];
  if (/^==?$/.test(operator)) return [' IN', `(${list})`];
  if (/^(<>|!=)$/.test(operator)) return [' NOT IN', `(${list})`];
  throw new Unbindable('misplaced-placeholder');
}

function bindText(literal: string, bindingOf: (name: string) => Binding, place: Place): string {
  // Other kinds of string have escapes of their own.
  if (!literal.startsWith("'")) throw new Unbindable('misplaced-placeholder');
  const { before, after } = place;
  const operand = before.slice(before.findLastIndex((text) => ENDS_OPERAND.test(text)) + 1);
  const [isLike, isOtherPattern] = [LIKE, OTHER_PATTERN].map((operator) =>
    operand.some((text) => operator.test(text)),
  );
  const written = literal.slice(1, -1).replaceAll("''", "'");
  const isValue = (name: string) => bindingOf(name).kind !== 'pattern';
  const valueOf = (name: string): string => {
    const [value = '', ...more] = bindingOf(name).values;
    if (more.length > 0 || (isOtherPattern && isValue(name) && /[^\p{L}\p{N} ]/u.test(value)))
      throw new Unbindable('misplaced-placeholder');
    return value;
  };
  const names = written.match(PLACEHOLDER) ?? [];
  const hasWildcard = names.some((name) => isValue(name) && /[%_\\]/.test(valueOf(name)));
  if (!isLike || !hasWildcard) return quoteText(written.replace(PLACEHOLDER, valueOf));

  const isWholePattern = /^i?like$/i.test(before.at(-1) ?? '') && !goesOn(place);
  if (!isWholePattern || /^escape$/i.test(after[0] ?? ''))
    throw new Unbindable('misplaced-placeholder');
  const pattern = written.replace(PLACEHOLDER, (name) => valueOf(name).replace(/[%_\\]/g, '\\$&'));
  return `${quoteText(pattern)} ESCAPE '\\'`;
}
