import { typedText, type Span } from '../../grounding/index.js';
import { goesAgainst } from '../direction.js';
import { keyOf, type Comparison } from './comparison.js';
import { dropped, type Mismatch } from './facts.js';

/** Each stored or quoted value of the question must be in the query. */
export function* droppedValues(both: Comparison): Generator<Mismatch> {
  for (const span of both.spans('value', 'quoted')) {
    const isUnit =
      both.at(span, 'unit').length > 0 && both.endingAt(span.from, 'number').length > 0;
    if (isUnit || both.at(span, 'number', 'period').length > 0) continue;
    const column = testedColumn(span, both);
    if (column && goesAgainst(both.word(span.from - 1), column)) {
      const said = both.quote({ from: span.from - 1, to: span.to });
      yield dropped(`The question says ${said}, but the query looks for it in ${column}.`);
    }
    const isMet = isInQuery(span, both) || isGlossed(span, both) || readsAsName(span, both);
    if (!isMet) yield dropped(`The query does not filter on ${both.quote(span)}.`);
  }
}

/** As it was typed, then as it is stored. */
function formsOf(span: Span, both: Comparison): string[] {
  const stored = both.at(span, 'value').flatMap((value) => value.stored);
  return [typedText(both.grounding, span), ...stored].map(keyOf);
}

function testedColumn(span: Span, both: Comparison): string | undefined {
  const forms = formsOf(span, both);
  return both.facts.tests.find(({ literals }) =>
    literals.some(({ value }) => forms.includes(keyOf(value))),
  )?.columns[0]?.name;
}

function isInQuery(span: Span, both: Comparison): boolean {
  const forms = formsOf(span, both);
  const [typed = ''] = forms;
  return both.facts.literals
    .map(({ value }) => keyOf(value))
    .some((text) => forms.includes(text) || (typed.length > 2 && text.includes(typed)));
}

/** "Germany (DE)" gives one value in two ways, and the query needs only the second. */
function isGlossed({ to }: Span, both: Comparison): boolean {
  const { question, words } = both.grounding;
  const opensBracket = /^\s*\($/.test(question.slice(words[to - 1]?.end, words[to]?.start));
  return opensBracket && both.startingAt(to, 'value').some((gloss) => isInQuery(gloss, both));
}

/** The words also name a table or column, and the query takes them so. */
function readsAsName(span: Span, both: Comparison): boolean {
  if (both.at(span, 'quoted').length > 0) return false;
  return (
    both.at(span, 'member').some(({ target }) => both.uses(target)) ||
    (span.to - span.from === 1 && both.echoes(span.from))
  );
}
