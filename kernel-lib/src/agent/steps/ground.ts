import {
  keywordsFor,
  lastDayBefore,
  mentionsOf,
  typedText,
  unlinkedWords,
} from '../../grounding/index.js';
import type { Grounding, Mention } from '../../grounding/index.js';
import type { ScopeRule } from '../../guard/index.js';
import type { Problem } from '../../protocol/index.js';
import type { Inquiry } from '../inquiry.js';
import { timeOf } from '../period-coverage.js';
import { anchorRange } from '../recall/ranges.js';
import { withoutPointers } from '../resolver/follow-up-words.js';
import { roleObjection } from '../role-rules.js';
import type { Step } from '../state.js';

export const ground: Step = async (inquiry) => {
  const { knowledge, clock, signal, turns } = inquiry.context;
  inquiry.step('Reading the question');
  const read = () => {
    const text = inquiry.earlier ? withoutPointers(inquiry.question) : inquiry.question;
    return knowledge.grounder.ground(text, { clock, signal, earlier: inquiry.earlier?.period });
  };
  let grounding = await read();
  inquiry.isFollowUp ||= inquiry.mayFollowUp && !namesFigure(grounding);
  if (inquiry.isFollowUp && !inquiry.earlier && turns.length > 0) {
    inquiry.earlier = turns.at(-1);
    grounding = await read();
  }
  inquiry.grounding = await anchorPeriods(grounding, inquiry);
  for (const { typed, read: meant } of grounding.corrections)
    inquiry.notice(`Read “${typed}” as “${meant}”.`);

  inquiry.objection =
    roleObjection(grounding, knowledge.role) ??
    redirect(grounding) ??
    outsideScope(grounding, knowledge.scope) ??
    absentValue(grounding);
  return { next: 'recall' };
};

function namesFigure(grounding: Grounding): boolean {
  const isMeasure = mentionsOf(grounding, 'member').some(
    ({ target, from }) =>
      target.kind === 'measure' &&
      !target.inferred &&
      // "For trial users" asks for no count of them.
      !(
        target.type.startsWith('count') &&
        mentionsOf(grounding, 'value').some(({ to }) => to === from)
      ),
  );
  const ranksSomething =
    mentionsOf(grounding, 'rank').length > 0 && mentionsOf(grounding, 'member').length > 0;
  return isMeasure || ranksSomething || mentionsOf(grounding, 'aggregate', 'count').length > 0;
}

export async function anchorPeriods(
  grounding: Grounding,
  { context, earlier }: Inquiry,
): Promise<Grounding> {
  const isOpen = (mention: Mention) => mention.kind === 'period' && mention.range.yearless === true;
  if (!grounding.mentions.some(isOpen)) return grounding;
  const { model, grounder } = context.knowledge;
  const time =
    timeOf(grounding, model) ??
    (earlier && timeOf(await grounder.ground(earlier.question, context), model));
  const lastWithData = time && (await context.knowledge.coverage(time, context.signal))?.last;
  // After a question about 2025, "March" is that year's.
  const before = earlier?.period?.before;
  const [last] = [lastWithData ?? [], before ? `${lastDayBefore(before).slice(0, 4)}-12-31` : []]
    .flat()
    .sort();
  if (!last) return grounding;
  const mentions = grounding.mentions.map((mention) =>
    mention.kind === 'period' ? { ...mention, range: anchorRange(mention.range, last) } : mention,
  );
  return { ...grounding, mentions };
}

function redirect(grounding: Grounding): Problem | undefined {
  const [asked] = mentionsOf(grounding, 'unavailable');
  return (
    asked && {
      code: 'not-in-data',
      cause: `This data does not hold ${asked.metric.name}.`,
      remedy: asked.metric.redirect,
    }
  );
}

/** Catches another value of a scope's column by its form, as 1.12.0 beside 1.13.5, or by its place. */
function outsideScope(grounding: Grounding, scope: readonly ScopeRule[]): Problem | undefined {
  const formOf = (text: string) => text.replace(/\d+/g, '0');
  const unlinked = unlinkedWords(grounding);
  for (const { column, values } of scope) {
    const namings = mentionsOf(grounding, 'member').filter(
      ({ target }) => target.kind === 'dimension' && target.column === column,
    );
    const other = grounding.words.find(({ text }, at) => {
      if (
        values.some((value) => value.toLowerCase() === text.toLowerCase()) ||
        keywordsFor(text.toLowerCase()).length > 0
      )
        return false;
      const isAlike =
        unlinked.includes(at) &&
        /\d/.test(text) &&
        values.some((value) => formOf(value) === formOf(text));
      return (
        isAlike ||
        (/^[\p{Lu}\d]/u.test(text) &&
          namings.some(({ to }) => to === at) &&
          !mentionsOf(grounding, 'value', 'period').some(({ from }) => from === at))
      );
    });
    if (!other) continue;
    const cause = `This project is confined to ${column} ${values.join(' or ')}, so ${other.text} is outside its scope.`;
    return {
      code: 'outside-scope',
      cause,
      remedy: 'Ask within the scope, or change `scope` in askbook.yaml.',
    };
  }
  return undefined;
}

function absentValue(grounding: Grounding): Problem | undefined {
  const all = mentionsOf(grounding, 'value', 'member');
  const isAbsent = (mention: Mention) => mention.kind === 'value' && mention.stored.length === 0;
  const absent = all.find((span) =>
    all.every((other) => other.from !== span.from || isAbsent(other)),
  );
  return (
    absent && {
      code: 'not-in-data',
      cause: `${typedText(grounding, absent)} is not in this data.`,
      remedy: 'Ask for the list of what it has.',
    }
  );
}
