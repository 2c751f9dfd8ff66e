import { EndpointFault } from '../../egress/index.js';
import { mentionsOf } from '../../grounding/index.js';
import { createAnswer, problemAnswer } from '../../protocol/index.js';
import { withNearQuestions } from '../assist/near-questions.js';
import { writeInCloud } from '../cloud/cloud-sql.js';
import type { Inquiry } from '../inquiry.js';
import { writeLocally } from '../local-sql.js';
import { beyondRows, withoutSql } from '../role-rules.js';
import { rejected, type State, type Step, type Transition } from '../state.js';
import { suggestQuestions } from '../suggestions.js';
import { withoutModel } from '../without-model.js';
import type { Written } from '../written-sql.js';

export const generate: Step = async (inquiry, state) => {
  const declined = withoutSql(inquiry);
  if (declined) return inquiry.finish(declined);
  const { tier } = inquiry;
  const cloud = await tier.open();
  if (cloud) {
    const written = await writeInCloud(inquiry, cloud, state.attempts);
    if (!(written instanceof EndpointFault)) return propose(inquiry, state, written);
    tier.leave(written, state.attempts.length);
  }
  const opened = await tier.openLocal();
  if (!opened.model) {
    const { problem } = opened;
    return inquiry.finish(
      tier.passedOver
        ? problemAnswer(problem)
        : (beyondRows(inquiry) ??
            (await withNearQuestions(withoutModel(inquiry, problem), inquiry))),
    );
  }
  const own = state.attempts.slice(tier.firstAttempt);
  return propose(inquiry, state, await writeLocally(inquiry, opened.model, own));
};

function propose(inquiry: Inquiry, state: State, written: Written | undefined): Transition {
  const { grounding, earlier, context } = inquiry;
  if (!written) {
    const { catalog, model } = context.knowledge;
    const text = `None of these words matches any of the ${catalog.tables.length} tables. Name a table or a column.`;
    return inquiry.finish(
      createAnswer({ status: 'clarify', text, choices: suggestQuestions(model) }),
    );
  }
  const { sql, prompt, error } = written;
  const period = mentionsOf(grounding, 'period')[0]?.range ?? earlier?.period;
  const candidate = { sql, trust: 'generated', prompt, period } as const;
  return error === undefined
    ? { next: 'validate', candidate, doubts: [] }
    : rejected({ ...state, candidate }, { error });
}
