import { rankByRelevance, type Grounding } from '../../grounding/index.js';
import type { Problem } from '../../protocol/index.js';
import type { Cloud } from './cloud-tier.js';

export const NEEDS_PERSONAL: Problem = {
  code: 'no-model',
  cause: 'This question needs a personal column, which a cloud model is never shown.',
  remedy: '',
};

export const MAY_NEED_PERSONAL: Problem = {
  ...NEEDS_PERSONAL,
  cause: 'The cloud model found no column for this question. It is never shown the personal ones.',
};

/** True if a word is akin to a personal member, or the question holds what such a column would. */
export function mayNeedPersonal({ disclosure, question }: Cloud, grounding: Grounding): boolean {
  const { schema } = disclosure;
  const akin = [...rankByRelevance(grounding, schema.whole.model).keys()];
  const hidesNumbers = schema.whole.model.cubes.some(({ dimensions }) =>
    dimensions.some((dimension) => dimension.type === 'number' && schema.hides(dimension)),
  );
  const holdsPersonal = question.masked.some(({ kind }) =>
    kind === 'number' ? hidesNumbers : kind !== 'value',
  );
  return akin.some((target) => schema.hides(target)) || (holdsPersonal && schema.hidesAny);
}
