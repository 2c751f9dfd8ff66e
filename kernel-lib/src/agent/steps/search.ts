import type { SearchQuery } from '../../egress/index.js';
import type { Grounding } from '../../grounding/index.js';
import { createAnswer, problemAnswer, type Answer } from '../../protocol/index.js';
import type { Step } from '../state.js';
import { frameOf } from '../web/frames.js';
import { storedValues } from '../web/stored-values.js';
import { summarise } from '../web/summarise.js';

/** It leaves no turn behind, so that nothing from the web can reach a later prompt. */
export const search: Step = async (inquiry) => {
  const { context } = inquiry;
  inquiry.step('Searching the web');
  const found = await context.search(queryOf(inquiry.grounding));
  const { query, links, trusted, notices } = found;
  const reading: Answer['reading'] = [{ label: 'Web search', value: query }];
  if (links.length === 0) {
    const problem = {
      code: 'no-results',
      cause: `The web search found nothing${trusted ? " on the project's trusted domains" : ''}.`,
      remedy: `Try other words${trusted ? ', or add to search.trustedDomains in askbook.yaml' : ''}.`,
    } as const;
    return inquiry.finish(problemAnswer(problem, { reading, notices }));
  }
  const answer = createAnswer({
    text: 'From the web, not from your data.',
    links,
    reading,
    notices,
  });
  context.onEvent?.({ kind: 'answer', answer: inquiry.complete(answer) });
  const summary = await summarise(inquiry, found);
  return inquiry.finish(summary ? { ...answer, text: `${answer.text}\n${summary}` } : answer);
};

/** The question, less the words that only order a search. */
function queryOf(grounding: Grounding): SearchQuery {
  const { question } = grounding;
  const frame = frameOf(question);
  const whole = { start: 0, end: question.length };
  const { start, end } = frame?.kind === 'order' || frame?.kind === 'lookup' ? frame : whole;
  const moved = <Span extends typeof whole>(span: Span): Span => ({
    ...span,
    start: Math.max(0, span.start - start),
    end: Math.min(end, span.end) - start,
  });
  return {
    text: question.slice(start, end),
    subject: moved(frame ?? whole),
    values: storedValues(grounding)
      .filter((span) => span.end > start && span.start < end)
      .map(moved),
  };
}
