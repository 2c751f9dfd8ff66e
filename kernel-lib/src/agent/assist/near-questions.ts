import { rankByRelevance } from '../../grounding/index.js';
import type { Answer } from '../../protocol/index.js';
import { findCube } from '../../semantic/index.js';
import type { Inquiry } from '../inquiry.js';
import { MOST_SUGGESTIONS, questionAbout } from '../suggestions.js';
import { keepAnswerable } from './answerable.js';

const [MOST_TRIED, MOST_KEPT] = [6, 3];

/** Puts first among an answer's choices the questions, in the asker's own terms, that the rules read. */
export async function withNearQuestions(answer: Answer, { grounding, context }: Inquiry) {
  const { model } = context.knowledge;
  const targets = [...rankByRelevance(grounding, model).keys()].filter((each) => each.public);
  const figure = targets
    .find((each) => each.kind === 'measure' && each.type !== 'count')
    ?.title.toLowerCase();
  const near = targets.flatMap((target) => {
    if (target.kind === 'cube')
      return figure ? `Show ${figure} by ${target.title.toLowerCase()}` : [];
    const cube = findCube(model, target.cube);
    return target.kind === 'dimension' && cube && !target.personal && !target.primaryKey
      ? questionAbout(target, cube, figure)
      : [];
  });
  const onTopic = near.filter((question) => !figure || question.startsWith(`Show ${figure} `));
  const tried = [...new Set(onTopic)].slice(0, MOST_TRIED);
  const kept = await keepAnswerable(tried, context, { most: MOST_KEPT });
  const choices = [...new Set([...kept, ...(answer.choices ?? [])])].slice(0, MOST_SUGGESTIONS);
  return { ...answer, choices };
}
