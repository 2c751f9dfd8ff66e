import type { PromptMessage, PromptPart } from '../egress/index.js';
import { rankByRelevance } from '../grounding/index.js';
import type { LanguageModel } from '../models/index.js';
import type { Attempt, Inquiry } from './inquiry.js';
import { treatmentOf } from './model-treatment.js';
import { dateHints, definitionHints, valueHints, variableHints } from './prompts/hints.js';
import { schemaBudget, stablePrefix } from './prompts/schema-prefix.js';
import { prunedSchema } from './prompts/schema-text.js';
import * as prompt from './prompts/sql-prompt.js';
import { soleTableHint } from './prompts/table-hint.js';
import { isInPart, partHint, partOf } from './supervisor/part.js';
import { LABELS, nextPrompt, type Written } from './written-sql.js';

/** Has a local model write SQL. Nothing if no table bears on the question. */
export async function writeLocally(
  inquiry: Inquiry,
  model: LanguageModel,
  attempts: readonly Attempt[],
): Promise<Written | undefined> {
  const { grounding, context, earlier } = inquiry;
  const { knowledge, signal } = context;
  const topic = earlier ? await knowledge.grounder.ground(earlier.question, context) : undefined;
  const relevant = new Map(
    [grounding, topic ?? []]
      .flat()
      .flatMap((each) => [...rankByRelevance(each, knowledge.model)])
      .filter(([target]) => isInPart(target, inquiry.crew)),
  );
  const prefix = await readSchema(inquiry, model, relevant);
  if (!prefix) return undefined;

  const sole = earlier ? [] : soleTableHint(grounding, knowledge);
  const hints = [
    ...variableHints(grounding, knowledge),
    ...(sole.length > 0 ? sole : partHint(knowledge, inquiry.crew)),
    ...definitionHints(relevant, knowledge),
    ...inquiry.proseDefinitions.map((text) => ({ kind: 'definition', text }) as const),
    ...valueHints(grounding, knowledge),
    ...dateHints(grounding),
  ];
  const history = earlier
    ? [prompt.asking(earlier.question, []), prompt.answering(earlier.sql)]
    : [];
  const last = attempts.at(-1);
  const { mostAttempts, replyTokens, takesCorrection } = treatmentOf(model);
  const kind = last && !takesCorrection ? 'afresh' : nextPrompt(attempts);
  const turn: PromptMessage[] =
    kind === 'afresh'
      ? [prompt.askingAfresh(inquiry.question, hints, prunedSchema(knowledge, relevant, 250)?.text)]
      : [prompt.asking(inquiry.question, hints)];
  if (last && kind === 'repair')
    turn.push(prompt.answering(last.candidate.sql), prompt.objecting(objectionsTo(last)));

  const label = LABELS[kind];
  let written = '';
  inquiry.step(label);
  inquiry.usedModel = model;
  if (mostAttempts) inquiry.tier.mostAttempts = mostAttempts;
  const reply = await model.reply({
    messages: [...prefix, ...history, ...turn],
    replyStart: prompt.REPLY_START,
    stop: prompt.REPLY_STOPS,
    maxTokens: replyTokens,
    signal,
    onText: (piece) => inquiry.step(label, prompt.sqlIn((written += piece))),
  });
  // A reply that was cut off may still parse, without its last conditions.
  if (reply.finish === 'stop') return { prompt: kind, sql: prompt.sqlIn(reply.text) };
  const error =
    reply.finish === 'loop' ? 'The reply began to repeat itself.' : 'The reply was too long.';
  return { prompt: kind, sql: '', error };
}

async function readSchema(
  inquiry: Inquiry,
  model: LanguageModel,
  relevant: ReturnType<typeof rankByRelevance>,
) {
  const { signal } = inquiry.context;
  const whole = inquiry.context.knowledge;
  const knowledge = partOf(whole, inquiry.crew);
  // Specialists share one prefix where they can, since each new one has to be read.
  const stable = stablePrefix(whole, model) ?? stablePrefix(knowledge, model);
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

function objectionsTo({ error, mismatches }: Attempt): PromptPart[] {
  if (error !== undefined)
    return [{ kind: 'error-text', text: `That fails: ${error.slice(0, 400)}` }];
  return mismatches.slice(0, 3).map(({ text }) => ({ kind: 'values', text }));
}
