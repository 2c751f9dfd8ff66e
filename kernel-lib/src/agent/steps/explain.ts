import { createAnswer, truncationNotices, type Table } from '../../protocol/index.js';
import { describeQuery, findMember } from '../../semantic/index.js';
import type { Candidate, Inquiry } from '../inquiry.js';
import { modelProse, wantsModelProse } from '../prose/model-prose.js';
import { templateProse } from '../prose/template-prose.js';
import { readingOfSql } from '../reading-of-sql.js';
import type { Step } from '../state.js';
import { tieNotice } from '../ties.js';

/** Sends the table out first: it never waits for prose. */
export const explain: Step = async (inquiry, { candidate }) => {
  const { context, question, earlier } = inquiry;
  const { plan, sql, trust, request, period } = candidate;
  const query = inquiry.queryOf(candidate);
  const table = withFormats(inquiry.resultOf(candidate), candidate);
  const outline = plan ? undefined : query.outline();
  const isLimited = (plan?.limit ?? outline?.limit) !== undefined;
  const titles = table.columns.map(
    ({ name }) => candidate.columns?.find((column) => column.name === name)?.title,
  );
  let answer = createAnswer({
    ...table,
    trust,
    sql: query.displaySql,
    rowCap: query.rowCap,
    text: templateProse(table, { titles, isLimited, isListing: plan?.measures.length === 0 }),
    reading: outline
      ? readingOfSql(outline, inquiry.grounding)
      : plan && describeQuery(plan, context.knowledge.model),
    notices: [
      ...(candidate.notices ?? []),
      ...query.notices,
      ...truncationNotices(table),
      ...traps(inquiry, candidate),
    ],
  });
  context.onEvent?.({ kind: 'answer', answer: inquiry.complete(answer) });

  const tie = await tieNotice(inquiry, candidate);
  if (tie) inquiry.notice(tie);
  if (wantsModelProse(inquiry, table))
    answer = { ...answer, text: (await modelProse(inquiry, table)) ?? answer.text };
  const whole = earlier ? `${earlier.question.slice(0, 400)} ${question}` : question;
  return inquiry.finish(answer, { question: whole, sql, plan, request, period });
};

function withFormats(table: Table, { columns = [] }: Candidate): Table {
  return {
    ...table,
    columns: table.columns.map((column) => {
      const { format, currency } = columns.find(({ name }) => name === column.name) ?? {};
      return { ...column, ...(format && { format }), ...(currency && { currency }) };
    }),
  };
}

/** A defined measure has allowed for its traps. A column that the question filters or adds up has not. */
function traps({ context }: Inquiry, { plan }: Candidate): string[] {
  const direct = [
    ...(plan?.measures.filter(({ aggregate }) => aggregate) ?? []),
    ...(plan?.filters ?? []),
  ];
  return direct.flatMap(({ member }) => {
    const found = findMember(context.knowledge.model, member);
    return found?.kind === 'dimension' ? found.traps.map((trap) => `${found.title}: ${trap}`) : [];
  });
}
