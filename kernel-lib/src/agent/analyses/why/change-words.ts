import { mentionsOf, typedText, type Span } from '../../../grounding/index.js';
import type { Sentence } from './sentence.js';
import type { Settings } from './settings.js';
import {
  AFTERTHOUGHT,
  CHANGE,
  COMPARATIVE,
  DOWN,
  DRIVES,
  EITHER,
  OPENER,
  POLITE,
  UP,
} from './vocabulary.js';

/** The brand Sharp and the grade A are filters, though "a sharp drop" has the same words. */
function withoutNames(said: Span & { text: string }, sentence: Sentence): typeof said {
  const words = said.text.split(' ');
  const core =
    said.from + words.findLastIndex((word) => new RegExp(`^(${DOWN}|${UP}|${EITHER})$`).test(word));
  const isArticle = ({ from, to }: Span) =>
    to === from + 1 && !sentence.word(from - 1) && /^an?$/.test(sentence.word(from));
  const names = mentionsOf(sentence.grounding, 'member', 'value').filter(
    (name) => !isArticle(name),
  );
  const from = Math.max(said.from, ...names.map(({ to }) => to).filter((to) => to <= core));
  const to = Math.min(said.to, ...names.map((name) => name.from).filter((at) => at > core));
  return { from, to, text: words.slice(from - said.from, to - said.from).join(' ') };
}

/** Openers that ask why only before "the drop" or its like. "Which region" means "by region". */
function takeRoundabout(sentence: Sentence): (Span & { text: string }) | undefined {
  const lead = (pattern: string) =>
    sentence.find(new RegExp(pattern)).find(({ from }) => from === 0);
  const isChange = (at: number) =>
    sentence.word(at) === 'the' && sentence.find(CHANGE).some(({ from }) => from === at + 1);
  const what = lead('what(?: has)? changed');
  if (what) return { ...what, to: what.to - 1 };
  const [source] = sentence.find(/(?:come|comes|coming) from/);
  const plain = lead(
    `${POLITE}(?:break down|breakdown of${source ? '|where (?:did|does|is)' : ''})`,
  );
  if (plain && isChange(plain.to)) {
    if (source) sentence.take(source);
    return plain;
  }
  const verb = sentence
    .find(new RegExp(`(?:(?:is|are|was|were) )?${DRIVES}`))
    .find(({ to }) => isChange(to));
  const group = mentionsOf(sentence.grounding, 'member').find(
    ({ from, to }) => from === 1 && to === verb?.from,
  );
  if (!verb || !group || !lead('which|what')) return undefined;
  sentence.append(`by ${typedText(sentence.grounding, group)}`);
  return { ...verb, from: 0 };
}

interface Change extends Pick<Settings, 'direction'> {
  /** True when the words are sure to ask for a cause, so that no other reading may answer. */
  readonly isSure: boolean;
  /** True for "lower" and its like, after which the first thing named is the subject. */
  readonly isComparative: boolean;
}

/** Takes the words that ask why, and those that say which way. Nothing if none ask why. */
export function takeChange(sentence: Sentence): Change | undefined {
  const [first] = sentence.find(OPENER);
  const opener =
    first?.from === 0 ? first : (sentence.find(AFTERTHOUGHT)[0] ?? takeRoundabout(sentence));
  if (!opener) return undefined;
  if (sentence.word(opener.from)) sentence.take(opener);
  // `%why` puts its word before a question that may have its own.
  const [second] = sentence.find(OPENER);
  if (second?.from === opener.to) sentence.take(second);

  // "More than 3" and "below 10" are filters, and "signed up" is a verb.
  const isBound = (to: number) =>
    /^([\d$€£]|half$)/.test(sentence.word(to + Number(sentence.word(to) === 'than')));
  const isYear = (to: number) =>
    /^(19|20)\d\d/.test(sentence.word(to + Number(sentence.word(to) === 'than')));
  // After "why did", the verb is needed more than the name that it could end, as in "connection drops".
  const free = sentence.find(CHANGE);
  const said = (
    free.length === 0 && /\b(did|does|do)$/.test(opener.text) ? sentence.find(CHANGE, true) : free
  )
    .filter(({ from }) => !/^(sign|signed|or)$/.test(sentence.word(from - 1)))
    .filter(({ to, text }) => !(COMPARATIVE.test(text) && isBound(to) && !isYear(to)));
  // A word that is also a value, as "high" is of a priority, is the last to be taken for the change.
  const isName = ({ from, to }: (typeof said)[number]) =>
    sentence.grounding.mentions.some(
      (one) => /value|member/.test(one.kind) && one.to === to && one.from >= from,
    );
  const found = said.findLast((one) => !isName(one)) ?? said.at(-1);
  const change = found && withoutNames(found, sentence);
  if (change) {
    // In "the drop in revenue" the last word goes too. In "the drop in May" it is the period's.
    const start = sentence.backOver(/^the$/, change.from);
    const isDated = mentionsOf(sentence.grounding, 'period').some(
      ({ from }) => from === change.to + 1,
    );
    const isNoun =
      /^(in|of)$/.test(sentence.word(change.to)) && start <= (second ?? opener).to && !isDated;
    sentence.take({ from: start, to: change.to + Number(isNoun) });
  }
  for (const idle of sentence.find(/recently|lately|suddenly|all of a sudden/)) sentence.take(idle);
  const asksCause =
    /\b(driving|drove|causing|caused|behind)$/.test(opener.text) &&
    mentionsOf(sentence.grounding, 'rank').length === 0;
  const says = (words: string) => new RegExp(`\\b(${words})\\b`).test(change?.text ?? '');
  const isDenied = says('not|never|stop|stopped') || /nt\b/.test(opener.text);
  return {
    direction: isDenied ? undefined : says(DOWN) ? 'down' : says(UP) ? 'up' : undefined,
    isSure: change !== undefined || /\b(why|how come)\b/.test(opener.text) || asksCause,
    isComparative: COMPARATIVE.test(change?.text ?? ''),
  };
}
