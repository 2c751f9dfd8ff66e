import { AskbookError } from '../protocol/index.js';
import { isAnswerable } from './judge.js';
import type { GoldenQuestion } from './question.js';

/** The lists have commas between their names. */
interface Selection {
  readonly database?: string;
  readonly category?: string;
  readonly only?: string;
  readonly unflagged?: boolean;
  readonly answerable?: boolean;
  readonly sample?: number;
}

/** The same questions each time, so that two runs can be paired. */
export function selectQuestions(all: readonly GoldenQuestion[], selection: Selection) {
  const tests = [
    among(all, 'database', selection.database),
    among(all, 'category', selection.category),
    among(all, 'id', selection.only),
    ({ flags = [] }: GoldenQuestion) => !selection.unflagged || flags.length === 0,
    (question: GoldenQuestion) => !selection.answerable || isAnswerable(question),
  ];
  const kept = all.filter((question) => tests.every((test) => test(question)));
  if (kept.length === 0)
    throw new AskbookError('usage', 'No question fits these options.', 'Leave one of them out.');
  const { sample = Infinity } = selection;
  if (sample >= kept.length) return kept;
  const marked = kept.filter(({ inSample }) => inSample !== false);
  const pool = marked.length >= sample ? marked : kept;
  const places = Array.from({ length: sample }, (_, at) => Math.floor((at * pool.length) / sample));
  return places.flatMap((at) => pool[at] ?? []);
}

function among(all: readonly GoldenQuestion[], key: 'database' | 'category' | 'id', list?: string) {
  if (list === undefined) return () => true;
  const known = [...new Set(all.flatMap((question) => question[key] ?? []))];
  const names = known.includes(list) ? [list] : list.split(',').map((name) => name.trim());
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const some = known.slice(0, 20).join(', ') + (known.length > 20 ? ', …' : '');
    const remedy = some ? `Choose from ${some}.` : 'Leave the option out.';
    throw new AskbookError('usage', `No question has the ${key} “${unknown}”.`, remedy);
  }
  return (question: GoldenQuestion) => names.includes(question[key] ?? '');
}
