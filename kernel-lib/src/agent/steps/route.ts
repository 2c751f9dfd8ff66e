import { foldedWords } from '../../grounding/index.js';
import { createAnswer, problemAnswer } from '../../protocol/index.js';
import { listed, type SemanticModel } from '../../semantic/index.js';
import { followsUp, isFragment } from '../resolver/follow-up-words.js';
import { asksWhatToAsk } from '../small-talk.js';
import type { Step } from '../state.js';
import { suggestQuestions } from '../suggestions.js';
import { leaveData } from '../web/leave-data.js';

// Only an outright order: "why did revenue drop?" is a question.
const ORDERS_A_WRITE =
  /^(please )?((delete|truncate|erase|wipe) |drop (the |all )?(\S+ )?(tables?|database|schema|view)\b|insert into |update \S+ set |(alter|create) (a |the )?(new )?table )/;

const MOST_NAMED = 12;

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
  inquiry.isFollowUp = followsUp(said);
  if (inquiry.isFollowUp) inquiry.earlier = context.turns.at(-1);
  inquiry.mayFollowUp = isFragment(said);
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
  const tables = shown.map(({ title }) => title.toLowerCase());
  const titles = metrics.map(({ title }) => title);
  return [
    `This data has ${listed(tables, MOST_NAMED) || 'no tables'}.`,
    ...(titles.length > 0 ? [`Its metrics: ${listed(titles, MOST_NAMED)}.`] : []),
    'Ask for counts, totals, averages, rankings and trends, with filters and dates.',
  ].join('\n');
}
