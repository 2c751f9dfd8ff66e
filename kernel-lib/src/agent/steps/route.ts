import { foldedWords } from '../../grounding/index.js';
import { createAnswer, problemAnswer } from '../../protocol/index.js';
import type { SemanticModel } from '../../semantic/index.js';
import { asksWhatToAsk } from '../small-talk.js';
import type { Step } from '../state.js';
import { suggestQuestions } from '../suggestions.js';
import { leaveData } from '../web/leave-data.js';

const CONTINUES =
  /^(and|but|now|also|only|just|same|instead|then|what about|how about|what of|ok and|okay and)\b(?! (what|how|which|who)\b.{25})/;
const POINTS_BACK =
  /\b(of|among|for|from|are|were) (those|these|them)\b|\b(break|split|sort|filter|group|show) (that|it|this|those|them)\b(?! (year|quarter|month|week))|\b(instead|the same (for|by|but|in))\b/;
const FRAGMENT =
  /^(by|per|for|in|excluding|without|since|top|bottom) (?!.*\b(what|which|how|who|show|list|find|give|return)\b)/;
// Only an outright order: "why did revenue drop?" is a question.
const ORDERS_A_WRITE =
  /^(please )?((delete|truncate|erase|wipe) |drop (the |all )?(\S+ )?(tables?|database|schema|view)\b|insert into |update \S+ set |(alter|create) (a |the )?(new )?table )/;

const listed = (names: readonly string[]) =>
  names.slice(0, 12).join(', ') + (names.length > 12 ? ` and ${names.length - 12} more` : '');

export const route: Step = async (inquiry) => {
  const { question, context } = inquiry;
  const elsewhere = await leaveData(inquiry);
  if (elsewhere) return elsewhere;
  await context.requireData();
  const said = foldedWords(question).join(' ');
  if (asksWhatToAsk(question)) {
    const { model } = context.knowledge;
    return inquiry.finish(
      createAnswer({ text: orientation(model), choices: suggestQuestions(model) }),
    );
  }
  if (ORDERS_A_WRITE.test(said)) {
    const remedy = 'Ask a question about the data, or make the change in another tool.';
    return inquiry.finish(
      problemAnswer({ code: 'not-read-only', cause: 'Askbook only reads data.', remedy }),
    );
  }
  const pointsBack = POINTS_BACK.test(said) && said.split(' ').length <= 10;
  inquiry.isFollowUp = CONTINUES.test(said) || pointsBack;
  if (inquiry.isFollowUp) inquiry.earlier = context.turns.at(-1);
  inquiry.mayFollowUp = FRAGMENT.test(said);
  if (
    !inquiry.earlier &&
    /^(and|what about|how about) /.test(said) &&
    said.split(' ').length <= 6
  ) {
    const text =
      'That sounds like a follow-up, but no answered question comes before it. Ask the whole question.';
    return inquiry.finish(createAnswer({ status: 'clarify', text }));
  }
  return { next: 'ground' };
};

function orientation({ cubes }: SemanticModel): string {
  const shown = cubes.filter((cube) => cube.public);
  const metrics = shown
    .flatMap(({ measures }) => measures)
    .filter((measure) => measure.public && !measure.inferred);
  return [
    `This data has ${listed(shown.map(({ title }) => title.toLowerCase())) || 'no tables'}.`,
    ...(metrics.length > 0 ? [`Its metrics: ${listed(metrics.map(({ title }) => title))}.`] : []),
    'Ask for counts, totals, averages, rankings and trends, with filters and dates.',
  ].join('\n');
}
