import { nameWords } from '../../grounding/index.js';
import { cubeOf } from '../../semantic/index.js';
import type { Operand, Ranking } from './clause.js';
import { ensure } from './draft.js';
import type { Request } from './request.js';
import { rankedBy } from './to-query.js';

const WAIT = /\b(delay|latency|lag|ping|(connect|load|wait|response|delivery|lead) time)\b/;
const PACE = /\b(speed|throughput)\b/;
const GOOD =
  /\b(success(ful)?|revenue|sale|profit|margin|score|rating|strength|retention|conversion)\b/;
const BAD =
  /\b(failure|failed|error|loss|drop(ped)?|churn|cancellation|cancelled|timeout|retry|refund|stockout|cost)\b/;
const VOLUME =
  /^((order|unit|sold|count|customer|active|user|average|value|per|total|quantity) ?)+$/;

/** Whether the best, or the fastest, has the highest figure. Nothing if its name does not say. */
function isMoreBetter({ target }: Operand, judged: Ranking['judged']): boolean | undefined {
  const name = nameWords(target.name).join(' ');
  // A fund's return is good, and an order's is not.
  const isSentBack = /\breturn(ed)?\b/.test(name) && /order|sale/i.test(cubeOf(target));
  const isMerit = judged === 'merit';
  const more = PACE.test(name) || (isMerit && (GOOD.test(name) || VOLUME.test(name)));
  const less = WAIT.test(name) || (isMerit && (BAD.test(name) || isSentBack));
  return more === less ? undefined : more;
}

/** Turns "the worst" into the highest or the lowest. Throws `Doubtful` if it could be either. */
export function withJudgedOrder(request: Request): Request {
  const { ranking } = request;
  if (!ranking?.judged) return request;
  const by = rankedBy(request);
  const more = by && isMoreBetter(by, ranking.judged);
  ensure(more !== undefined);
  return {
    ...request,
    ranking: { ...ranking, judged: undefined, descending: ranking.descending === more },
  };
}
