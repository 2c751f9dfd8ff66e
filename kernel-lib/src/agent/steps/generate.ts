import type { PromptMessage, PromptPart } from '../../egress/index.js';
import { mentionsOf, rankByRelevance } from '../../grounding/index.js';
import type { LanguageModel } from '../../models/index.js';
import { createAnswer } from '../../protocol/index.js';
import type { Attempt, Inquiry } from '../inquiry.js';
import { dateHints, definitionHints, valueHints, variableHints } from '../prompts/hints.js';
import { schemaBudget, stablePrefix } from '../prompts/schema-prefix.js';
import { prunedSchema } from '../prompts/schema-text.js';
import * as prompt from '../prompts/sql-prompt.js';
import { rejected, type Step } from '../state.js';
import { suggestQuestions } from '../suggestions.js';
import { withoutModel } from '../without-model.js';

export const generate: Step = async (inquiry, state) => {
  const { grounding, context, earlier } = inquiry;
  const { knowledge, signal } = context;
  const opened = await inquiry.openModel();
  if (!opened.model) return inquiry.finish(withoutModel(inquiry, opened.problem));
  const { model } = opened;

  const topic = earlier ? await knowledge.grounder.ground(earlier.question, context) : undefined;
  const relevant = new Map(
    [grounding, topic ?? []].flat().flatMap((each) => [...rankByRelevance(each, knowledge.model)]),
  );
  const prefix = await readSchema(inquiry, model, relevant);
  if (!prefix) {
    const text = `None of these words matches any of the ${knowledge.catalog.tables.length} tables. Name a table or a column.`;
    return inquiry.finish(
      createAnswer({ status: 'clarify', text, choices: suggestQuestions(knowledge.model) }),
    );
  }

  const hints = [
    ...variableHints(grounding, knowledge),
    ...definitionHints(relevant, knowledge),
    ...valueHints(grounding, knowledge),
    ...dateHints(grounding),
  ];
  const history = earlier
    ? [prompt.asking(earlier.question, []), prompt.answering(earlier.sql)]
    : [];
  const last = state.attempts.at(-1);
  const kind = !last ? 'first' : wantsRepair(state.attempts) ? 'repair' : 'afresh';
  const asked = prompt.asking(inquiry.question, hints);
  const turn: PromptMessage[] = !last
    ? [asked]
    : kind === 'repair'
      ? [asked, prompt.answering(last.candidate.sql), prompt.objecting(objectionsTo(last))]
      : [
          prompt.askingAfresh(
            inquiry.question,
            hints,
            prunedSchema(knowledge, relevant, 250)?.text,
          ),
        ];

  const label = {
    first: 'Writing SQL',
    repair: 'Correcting the SQL',
    afresh: 'Writing it a second way',
  }[kind];
  let written = '';
  inquiry.step(label);
  inquiry.usedModel = model;
  const reply = await model.reply({
    messages: [...prefix, ...history, ...turn],
    replyStart: prompt.REPLY_START,
    stop: prompt.REPLY_STOPS,
    maxTokens: prompt.REPLY_TOKENS,
    signal,
    onText: (piece) => inquiry.step(label, prompt.sqlIn((written += piece))),
  });
  const period = mentionsOf(grounding, 'period')[0]?.range ?? earlier?.period;
  const candidate = {
    sql: prompt.sqlIn(reply.text),
    trust: 'generated',
    prompt: kind,
    period,
  } as const;
  // A reply that was cut off may still parse, without its last conditions.
  if (reply.finish === 'stop') return { next: 'validate', candidate, doubts: [] };
  const error =
    reply.finish === 'loop' ? 'The reply began to repeat itself.' : 'The reply was too long.';
  return rejected({ ...state, candidate: { ...candidate, sql: '' } }, { error });
};

async function readSchema(
  inquiry: Inquiry,
  model: LanguageModel,
  relevant: ReturnType<typeof rankByRelevance>,
) {
  const { knowledge, signal } = inquiry.context;
  const stable = stablePrefix(knowledge, model);
  if (stable) {
    inquiry.step('Reading the schema');
    await model.readAhead(stable, signal);
    return stable;
  }
  const pruned = prunedSchema(knowledge, relevant, schemaBudget(model));
  if (pruned)
    inquiry.notice(`The schema is too large for the model, so it saw only ${pruned.shown}.`);
  return pruned && prompt.sqlPrefix(knowledge.catalog.dialect, pruned.text);
}

/** An error or a firm mismatch is put to the model. A doubt calls for a second opinion, not a nudge. */
function wantsRepair(attempts: readonly Attempt[]): boolean {
  const last = attempts.at(-1);
  if (!last || last.candidate.sql === '' || last.candidate.prompt === 'repair') return false;
  const hadSecondOpinion = attempts.some(({ candidate }) => candidate.prompt === 'afresh');
  return hadSecondOpinion || last.error !== undefined || last.mismatches.some(({ firm }) => firm);
}

function objectionsTo({ error, mismatches }: Attempt): PromptPart[] {
  if (error !== undefined)
    return [{ kind: 'error-text', text: `That fails: ${error.slice(0, 400)}` }];
  return mismatches.slice(0, 3).map(({ text }) => ({ kind: 'values', text }));
}
