import { mentionsOf, type Mention } from '../../../grounding/index.js';
import type { Filter, MetricQuery } from '../../../semantic/index.js';
import { AGAINST } from './named-periods.js';
import type { Sentence } from './sentence.js';

const REST =
  /(?:elsewhere|(?:everywhere|everything|everyone) else|(?:the )?rest|(?:all )?(?:the )?others?)/;
const LEADS_IN = /^(in|for|on|at|among|with|from|the|it|they|is|are|was|were)$/;

/** What a segment is compared with: another value, in each of its senses, or else all the rest. */
interface Rival {
  readonly senses: readonly Mention<'value'>[];
  /** The values that were named last before it, one of which is the subject. */
  readonly subjects: readonly Mention<'value'>[];
  /** The members that were named beside it, as in "the East region". */
  readonly nouns: readonly Mention<'member'>[];
}

/** Takes the second half of "in the West than in the East", or "between the West and the East". */
export function takeRival(sentence: Sentence): Rival | undefined {
  const values = mentionsOf(sentence.grounding, 'value').filter(({ from }) => sentence.word(from));
  const members = mentionsOf(sentence.grounding, 'member');
  const between = sentence.find(/between/).find(({ to }) => !/^[\d$€£]/.test(sentence.word(to)));
  const joints = [
    ...sentence.find(new RegExp(`${AGAINST}|from`)),
    ...sentence.find(/and/).filter(({ from }) => between && from > between.from),
  ];
  for (const joint of joints) {
    let at = joint.to;
    const starts = (mention: Mention) => mention.from === at;
    while (
      !values.some(starts) &&
      LEADS_IN.test(sentence.word(at)) &&
      !sentence.find(REST).some(({ from }) => from === at)
    )
      at++;
    const before = values.some(starts) ? [] : members.filter(starts);
    at = before[0]?.to ?? at;
    const senses = values.filter(starts);
    const end = senses[0]?.to ?? sentence.find(REST).find(({ from }) => from === at)?.to;
    const isAlike = ({ dimension }: Mention<'value'>) =>
      senses.length === 0 || senses.some((sense) => sense.dimension === dimension);
    const subjects = values.filter((value) => value.to <= joint.from && isAlike(value)).reverse();
    if (end === undefined || subjects.length === 0) continue;
    // "From" compares only in "differs from".
    if (joint.text === 'from' && sentence.word(joint.from - 1)) continue;
    const after = members.filter(
      ({ from, target }) => from === end && target.kind !== 'measure' && target.kind !== 'segment',
    );
    // "Online revenue is lower than pickup revenue" names its metric twice.
    const repeat = members.find(
      ({ from, target }) =>
        from === end && members.some((first) => first.to <= joint.from && first.target === target),
    );
    sentence.take({ from: joint.from, to: repeat?.to ?? after[0]?.to ?? end });
    if (joint.text === 'and' && between) sentence.take(between, 'for');
    return { senses, subjects, nouns: [...before, ...(repeat ? [] : after)] };
  }
  return undefined;
}

/** The plan with the subject and the rival as its last two filters, if it has a place for them. */
export function withRival(
  plan: MetricQuery,
  { senses, subjects, nouns }: Rival,
): MetricQuery | undefined {
  const { filters = [] } = plan;
  const [subject] = subjects.flatMap(({ dimension }) =>
    filters.filter(({ member, operator }) => member === dimension.path && operator === 'in'),
  );
  if (!subject) return undefined;
  const { member } = subject;
  const cubes = [member, ...plan.measures.map((measure) => measure.member)].map(
    (path) => path.split('.')[0],
  );
  const fits = nouns.some(({ target }) =>
    target.kind === 'cube' ? cubes.includes(target.name) : target.path === member,
  );
  const stored = senses.find(({ dimension }) => dimension.path === member)?.stored;
  const isShared = stored?.some((value) => subject.values.map(String).includes(value));
  if ((nouns.length > 0 && !fits) || stored?.length === 0 || isShared) return undefined;
  const rival: Filter = stored
    ? { member, operator: 'in', values: stored }
    : { ...subject, operator: 'not_in' };
  return { ...plan, filters: [...filters.filter((filter) => filter !== subject), subject, rival] };
}
