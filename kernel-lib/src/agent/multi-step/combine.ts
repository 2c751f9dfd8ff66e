import { createAnswer, type Answer, type AnswerStep } from '../../protocol/index.js';
import {
  capitalized,
  datesText,
  describeQuery,
  findCube,
  listed,
  type SemanticModel,
} from '../../semantic/index.js';
import type { AgentContext } from '../context.js';
import type { Outcome } from '../graph.js';
import { rootOf } from '../plan-parts.js';
import type { Leg, Narrowing } from './itinerary.js';

/** Null is SQL that a person edited. */
const WEAKEST_FIRST = ['generated', null, 'compiled', 'curated'] as const;
const MOST_NAMED = 12;
const MOST_SPELT = 5;

/** One answer from the steps': the last result, every step's words, and the weakest trust. */
export function combine(
  legs: readonly Leg[],
  outcomes: readonly Outcome[],
  planned: Answer,
  { knowledge: { model }, boundary }: AgentContext,
): Answer {
  const answers = outcomes.map(({ answer }) => answer);
  const answered = answers.filter(({ status }) => status === 'answered');
  const failed = answers.find(({ status }) => status !== 'answered');
  const hasPeriod = outcomes.some(({ turn }) => turn?.period);
  const steps = outcomes.map((outcome, at) => {
    const hasTwin = answers.some(
      (it) =>
        it !== outcome.answer && it.rows.length === 1 && titlesOf(it) === titlesOf(outcome.answer),
    );
    const step = stepOf(legs[at]?.question ?? '', outcome, model, { hasPeriod, hasTwin });
    const earlier = outcomes[at - 1]?.turn?.plan;
    // After "which store sold most?", a figure is easily taken for that store's.
    const repeats = legs[at]?.question.startsWith(legs[at - 1]?.question ?? '');
    const isApart =
      !repeats &&
      earlier?.limit !== undefined &&
      outcome.turn &&
      !outcome.turn.narrowing &&
      outcome.turn.plan;
    return isApart
      ? { ...step, text: `${step.text ?? ''} This is not limited to what step ${at} found.` }
      : step;
  });
  const main = answered.findLast(({ sql }) => sql !== null);
  const { columns, rows, truncated, chart, origin, rowCap, reading, figures } = main ?? planned;
  const each = <Item>(pick: (answer: Answer) => readonly Item[] | undefined) => [
    ...new Set([planned, ...answers].flatMap((answer) => pick(answer) ?? [])),
  ];
  // What is true of one step alone says which.
  const numbered = (pick: (answer: Answer) => readonly string[] | undefined) =>
    each((answer) =>
      pick(answer)?.map((notice) =>
        answer === planned || answers.every(({ notices }) => notices.includes(notice))
          ? notice
          : `Step ${answers.indexOf(answer) + 1}: ${notice}`,
      ),
    );
  const models = each(({ model: used }) => (used ? [used] : []));
  const specialists = each((answer) => answer.specialists);
  return createAnswer({
    ...{ columns, rows, truncated, chart, origin, rowCap, reading, figures, steps },
    ...(failed && {
      status: failed.status,
      code: failed.code,
      choices: failed.choices,
      withheldSql: failed.withheldSql,
    }),
    question: planned.question,
    sql: main?.sql ?? null,
    text: steps.map(({ text }, at) => `${at + 1}. ${text ?? ''}`).join('\n'),
    trust:
      WEAKEST_FIRST.find((trust) => answered.some((it) => it.sql !== null && it.trust === trust)) ??
      null,
    model: models.find(({ where }) => where === 'cloud') ?? models[0] ?? null,
    notices: numbered(({ notices }) => notices),
    routineNotices: numbered(({ routineNotices }) => routineNotices),
    inferred: each(({ inferred }) => inferred),
    links: answers.find(({ links }) => links)?.links,
    sent: [...boundary.receipt.sent],
    timings: planned.timings,
    ...(specialists.length > 0 && { specialists }),
  });
}

const titlesOf = ({ columns }: Answer) => columns.map(({ title }) => title).join();

function stepOf(
  question: string,
  outcome: Outcome,
  model: SemanticModel,
  { hasPeriod, hasTwin }: { hasPeriod: boolean; hasTwin: boolean },
): AnswerStep {
  const { answer, turn } = outcome;
  const { columns, rows, truncated, trust, chart, status } = answer;
  const within = turn?.narrowing ? describeNarrowing(turn.narrowing, model) : '';
  // Beside a step about last month, a figure for all time is easily misread.
  const isDated = turn?.plan && findCube(model, rootOf(turn.plan, model))?.timeDimension;
  const isAllTime =
    hasPeriod &&
    isDated &&
    !turn.analysis &&
    !answer.reading?.some(({ label }) => label === 'Period');
  const label = within ? `${question}, where ${within}` : question;
  // Two steps that both read "Revenue: …" need their questions.
  const names =
    namesIn(answer) ??
    (hasTwin && !within ? answer.text.replace(`${titlesOf(answer)}: `, '') : undefined);
  const found = names
    ? `${capitalized(label)}: ${names}`
    : `${within && `Where ${within}: `}${answer.text}`;
  return {
    ...{ columns, rows, truncated, trust, chart, rowCount: rows.length },
    label,
    sql: status === 'answered' ? answer.sql : null,
    workings: answer.steps?.flatMap(({ sql }) => sql ?? []),
    text:
      status === 'answered'
        ? `${found}${isAllTime ? ' This covers all dates.' : ''}`
        : `“${question}” was not answered. ${answer.text}`,
    specialist: answer.specialists?.join(' and '),
  };
}

/** A bare list is better named than counted. */
function namesIn({ columns, rows, truncated }: Answer): string | undefined {
  const names = rows.flatMap(([cell]) => (typeof cell === 'string' ? [cell] : []));
  if (columns.length !== 1 || truncated || names.length < 2 || names.length < rows.length)
    return undefined;
  return `${listed(names, MOST_NAMED)} (${names.length} in all).`;
}

function describeNarrowing({ filters, periods }: Narrowing, model: SemanticModel): string {
  const tests = filters.map((filter) => {
    const { length } = filter.values;
    const brief =
      length > MOST_SPELT ? { ...filter, values: [`one of the ${length} found`] } : filter;
    return describeQuery({ measures: [], dimensions: [filter], filters: [brief] }, model).find(
      ({ label }) => label === 'Filter',
    )?.value;
  });
  const dates = periods.map((period) => `the date is ${datesText(period)}`);
  return [...tests, ...dates].join(' and ');
}
