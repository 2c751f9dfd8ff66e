import { groupByShown, showGroups, showLabel } from '../mend/complete-groups.js';
import { Draft } from '../mend/draft.js';
import { dropInvented } from '../mend/drop-conditions.js';
import { dropRepeats, keepFirst, matchAny } from '../mend/fit-rows.js';
import { moveValues, respellValues } from '../mend/place-values.js';
import { rejoin } from '../mend/rejoin.js';
import { renameColumn } from '../mend/rename-column.js';
import { treatmentOf } from '../model-treatment.js';
import type { Step } from '../state.js';

const MENDS = [
  respellValues,
  moveValues,
  renameColumn,
  rejoin,
  dropInvented,
  groupByShown,
  showGroups,
  showLabel,
  keepFirst,
  matchAny,
  dropRepeats,
];
const MOST_MENDS = 4;
const MENDED = 'The SQL that the model wrote had a fault, which was corrected by rule.';

/**
 * Told of a fault, a small model mostly writes the same SQL again. Faults with one remedy are put
 * right here instead, one at a time, and the result goes through every check as the model's own.
 */
export const mend: Step = (inquiry, { attempts }) => {
  const last = attempts.at(-1);
  const { sql = '', mends = 0 } = last?.candidate ?? {};
  if (!last || treatmentOf(inquiry.usedModel).takesCorrection || mends >= MOST_MENDS)
    return { next: 'repair' };
  const draft = new Draft(last, inquiry.grounding, inquiry.context.knowledge);
  for (const each of MENDS) {
    const mended = each(draft) ?? sql;
    if (mended === sql) continue;
    const candidate = { ...last.candidate, sql: mended, mends: mends + 1, notices: [MENDED] };
    return { next: 'validate', candidate, doubts: [], attempts: attempts.slice(0, -1) };
  }
  return { next: 'repair' };
};
