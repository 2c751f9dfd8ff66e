import { findCube, type SemanticModel } from '../../semantic/index.js';
import type { AgentContext, Turn } from '../context.js';
import { cubeOfQuantity } from '../plan-parts.js';
import { categoriesOf, MOST_SUGGESTIONS, suggestQuestions } from '../suggestions.js';
import { keepAnswerable } from './answerable.js';

const MOST_FOLLOW_UPS = 4;
const MOST_TRIED = 12;

/** Follow-ups to the last answer or, if the rules can edit none, first questions. */
export async function nextQuestions(context: AgentContext) {
  const { model } = context.knowledge;
  const earlier = context.turns.at(-1);
  if (earlier?.request) {
    const options = { earlier, most: MOST_FOLLOW_UPS };
    const choices = await keepAnswerable(followUps(earlier, model), context, options);
    if (choices.length > 0) return { choices, question: earlier.thread.join(' · ') };
  }
  const first = suggestQuestions(model, MOST_TRIED);
  return { choices: await keepAnswerable(first, context, { most: MOST_SUGGESTIONS }) };
}

function followUps({ plan }: Turn, model: SemanticModel): string[] {
  const [measure] = plan?.measures ?? [];
  const cube = measure && cubeOfQuantity(measure, model);
  if (!plan || !cube) return [];
  const reached = new Set([cube]);
  for (const { joins } of reached)
    for (const { to, relationship } of joins) {
      const next = relationship !== 'one_to_many' && findCube(model, to);
      if (next && next.public) reached.add(next);
    }
  const used = [...plan.dimensions, ...(plan.filters ?? [])].map(({ member }) => member);
  const categories = [...reached].flatMap(categoriesOf).filter(({ path }) => !used.includes(path));
  const hasGrain = plan.dimensions.some(({ grain }) => grain);
  const canRank = plan.dimensions.length === 1 && !hasGrain && plan.limit === undefined;
  const hasTime = [...reached].some(({ timeDimension }) => timeDimension);
  return [
    ...(hasTime && !hasGrain ? [`And by ${plan.periods?.length ? 'week' : 'month'}`] : []),
    ...(canRank ? ['Only the top 3'] : []),
    ...categories.map(({ title }) => `And by ${title.toLowerCase()}`),
  ].slice(0, MOST_TRIED);
}
