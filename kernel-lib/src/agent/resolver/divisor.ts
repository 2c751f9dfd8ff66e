import { cubeOf, leadsToOne } from '../../semantic/index.js';
import type { Operand } from './clause.js';
import { ensure, keysOf, type Draft } from './draft.js';
import type { Request } from './request.js';

/**
 * "Books per author in Peru" narrows the authors too. In "books per author last year" or "by
 * genre", the words do not say whether an author with none counts.
 */
export function ensureSharedByDivisor(
  { quantity: { per, where } }: Operand,
  { conditions, segments, period }: Request,
  draft: Draft,
): void {
  const { base, model, dimensions } = draft;
  const cubeAt = (member: string) => member.split('.')[0] ?? '';
  const divisor = per && cubeAt(per.member);
  if (!divisor || divisor === base.name) return;
  const isItsOwn = (cube: string) => leadsToOne(model, divisor, cube);
  ensure(segments.length === 0 && !period);
  ensure(dimensions.every(({ member }) => isItsOwn(cubeAt(member))));
  // In "the ratio of books to authors in Peru", the place may be the authors' alone.
  const isPerOwner = where?.filters?.[0]?.operator === 'not_null';
  ensure(conditions.every((it) => isPerOwner && !it.aggregated && isItsOwn(cubeOf(it.target))));
  // Books with no author make no group of authors.
  const owner =
    leadsToOne(model, base.name, divisor) && dimensions.length > 0 && draft.cube(divisor);
  for (const { path } of owner ? keysOf(owner) : []) draft.required.add(path);
}
