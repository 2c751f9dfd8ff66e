import { nameWords, WHEN } from '../../grounding/index.js';
import type { Dimension, SemanticModel } from '../../semantic/index.js';
import { plainColumn } from './clause.js';
import { dimensionAt, ensure } from './draft.js';
import { impliedColumn } from './implied-columns.js';
import type { Request } from './request.js';

const isBirth = ({ name, type }: Dimension) =>
  type === 'time' && nameWords(name).some((word) => /^(birth|dob$)/.test(word));

/** "The latest order" goes by its date, and "the youngest employee" by a date of birth. */
export function withImpliedOrder(request: Request, model: SemanticModel): Request {
  const { ranking, entity } = request;
  if (!ranking?.about || !entity) return request;
  const { about, descending, ...place } = ranking;
  if (about.includes(WHEN)) {
    const date = dimensionAt(model, entity.timeDimension);
    ensure(date && request.operands.length === 0);
    return { ...request, ranking: { ...place, descending, by: plainColumn(date) } };
  }
  const [birth, rival] = entity.dimensions.filter((each) => each.public && isBirth(each));
  return about.includes('age') && birth && !rival && !impliedColumn(entity.dimensions, about)
    ? { ...request, ranking: { ...place, descending: !descending, by: plainColumn(birth) } }
    : request;
}
