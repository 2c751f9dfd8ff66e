import { fold, mentionsOf, stepBack } from '../../grounding/index.js';
import { selectsOf } from '../../guard/index.js';
import { problemAnswer, type Problem, type Table } from '../../protocol/index.js';
import { compile } from '../../semantic/index.js';
import type { Candidate, Inquiry } from '../inquiry.js';
import { treatmentOf } from '../model-treatment.js';
import { checkCoverage, timeOf, timeOfPlan } from '../period-coverage.js';
import { noLongerRuns } from '../recall/saved-query.js';
import { absentValues, type AbsentValue } from '../reconcile/absent-values.js';
import { saysText } from '../reconcile/comparison.js';
import type { Mismatch } from '../reconcile/facts.js';
import { sqlFacts } from '../reconcile/sql-facts.js';
import { unseenKey } from '../role-rules.js';
import { rejected, type State, type Step } from '../state.js';
import { askAboutTie } from '../ties.js';

const FINDS_NOTHING: Mismatch = {
  kind: 'empty',
  text: 'The query finds nothing, which may be a slip in how it ties its tables.',
  firm: false,
};

export const verify: Step = async (inquiry, state) => {
  const { candidate, doubts } = state;
  const unseen = await unseenKey(inquiry, candidate.plan);
  if (unseen) return inquiry.finish(problemAnswer(unseen));
  const [absent] = await findAbsentValues(inquiry, candidate);
  if (absent && candidate.trust === 'curated') inquiry.notice(describeAbsence(absent).cause);
  else if (absent) {
    const problem = describeAbsence(absent);
    if (candidate.recalled)
      return inquiry.finish(problemAnswer(noLongerRuns(candidate.recalled, problem.cause)));
    // What the person asked for is really not there; anything else the model may put right.
    const isAsked = saysText(inquiry.grounding, absent.value) && !isKnownElsewhere(absent, inquiry);
    if (isAsked || candidate.trust !== 'generated') return inquiry.finish(problemAnswer(problem));
    return rejected(state, {
      mismatches: [
        { kind: 'absent-value', text: `${problem.cause} ${problem.remedy}`, firm: true },
      ],
    });
  }
  const tie = await askAboutTie(inquiry, candidate);
  if (tie) return inquiry.finish(tie);
  if (isSuspectlyEmpty(inquiry, state))
    return rejected(state, { mismatches: [...doubts, FINDS_NOTHING] });
  if (doubts.length > 0 && !isConfirmed(inquiry, state))
    return rejected(state, { mismatches: doubts });
  inquiry.caveats.push(
    ...doubts.map(({ text }) => `${text} A second attempt found the same rows.`),
  );
  for (const caveat of inquiry.caveats) inquiry.notice(caveat);

  const coverage = await coverageOf(inquiry, candidate);
  if (coverage?.problem) return inquiry.finish(problemAnswer(coverage.problem));
  for (const notice of coverage?.notices ?? []) inquiry.notice(notice);
  return { next: 'explain' };
};

/** Why an analysis cannot start: a value that its plan filters on is not in the data. */
export async function whyAbsent(inquiry: Inquiry, candidate: Candidate) {
  const { knowledge, clock, database } = inquiry.context;
  const { plan, recalled } = candidate;
  if (!plan?.filters?.length) return undefined;
  const filtered = { measures: plan.measures, dimensions: [], filters: plan.filters };
  const compilation = compile(filtered, { ...knowledge, calendar: clock.calendar });
  const admission = compilation.compiled ? await database.admit(compilation.sql) : undefined;
  if (!admission?.admitted) return undefined;
  inquiry.queries.set(candidate.sql, admission.query);
  const [absent] = await findAbsentValues(inquiry, candidate);
  const problem = absent && describeAbsence(absent);
  return problem && recalled ? noLongerRuns(recalled, problem.cause) : problem;
}

async function findAbsentValues(inquiry: Inquiry, candidate: Candidate): Promise<AbsentValue[]> {
  const { database, knowledge, signal } = inquiry.context;
  // A plan's values come from the index, unless they were quoted, typed or saved long ago.
  const { plan, recalled, isTyped } = candidate;
  const unchecked =
    recalled || isTyped ? plan?.filters?.flatMap(({ values }) => values.map(String)) : [];
  if (plan && !unchecked?.length && mentionsOf(inquiry.grounding, 'quoted').length === 0) return [];
  const facts = sqlFacts(inquiry.queryOf(candidate).outline());
  const said = fold(inquiry.question);
  const known = mentionsOf(inquiry.grounding, 'value');
  const tests = facts.tests.map((test) => ({
    ...test,
    literals: test.literals.filter(
      ({ value }) =>
        (!plan || unchecked?.includes(value) || said.includes(fold(value))) &&
        !known.some(
          ({ dimension, stored }) =>
            dimension.column === test.columns[0]?.name &&
            dimension.cube === test.columns[0]?.origin?.table.name &&
            stored.includes(value),
        ),
    ),
  }));
  return absentValues({ ...facts, tests }, database.probes ?? database, knowledge.catalog, signal);
}

function describeAbsence({ column, value, nearest }: AbsentValue): Problem {
  const remedy =
    nearest === undefined ? 'The column is empty.' : `The nearest stored value is '${nearest}'.`;
  return {
    code: 'not-in-data',
    cause: `'${value}' is not in this data's ${column} column.`,
    remedy,
  };
}

function isKnownElsewhere({ value, nearest }: AbsentValue, { grounding }: Inquiry): boolean {
  const linked = mentionsOf(grounding, 'value', 'member', 'number', 'period').some(({ from }) =>
    fold(value).includes(grounding.words[from]?.folded ?? '\n'),
  );
  return linked || fold(nearest ?? '').trim() === fold(value).trim();
}

const isEmpty = ({ rows }: Table) =>
  rows.every((row) => row.every((it) => it === null || it === 0));

/** A slip in a join or subquery most often finds nothing. It takes a second attempt, as clean, to believe it. */
function isSuspectlyEmpty(inquiry: Inquiry, { candidate, attempts }: State): boolean {
  const isFresh = candidate.trust === 'generated' && !candidate.recalled && !candidate.approval;
  if (!isFresh || !isEmpty(inquiry.resultOf(candidate))) return false;
  const isSeconded = attempts.some(({ mismatches }) => mismatches[0]?.kind === 'empty');
  const sources = selectsOf(inquiry.queryOf(candidate).outline()).flatMap((it) => it.sources);
  return !(isSeconded && treatmentOf(inquiry.usedModel).isDeliberate) && sources.length > 1;
}

/** An attempt from another prompt found the same rows. Empty rows prove nothing. */
function isConfirmed(inquiry: Inquiry, { candidate, attempts }: State): boolean {
  const table = inquiry.resultOf(candidate);
  if (isEmpty(table)) return false;
  const independent = (a: Candidate, b: Candidate) =>
    a.prompt !== b.prompt && [a.prompt, b.prompt].includes('afresh');
  return attempts.some((attempt) => {
    const other = inquiry.results.get(attempt.candidate.sql);
    return (
      other &&
      independent(attempt.candidate, candidate) &&
      attempt.mismatches.every(({ firm }) => !firm) &&
      fingerprint(other) === fingerprint(table)
    );
  });
}

function fingerprint({ rows }: Table): string {
  return rows
    .map((row) =>
      row
        .map((cell) => JSON.stringify(cell))
        .sort()
        .join(),
    )
    .sort()
    .join('\n');
}

function coverageOf({ context, grounding }: Inquiry, { plan, period: range }: Candidate) {
  const { model } = context.knowledge;
  const grouping = plan?.dimensions.find(({ grain }) => grain);
  const time = plan ? timeOfPlan(plan, range, model) : range && timeOf(grounding, model);
  const step = plan?.calculations?.find((calculation) => calculation.kind === 'previous');
  const compared = range && step && stepBack(range, step.offset);
  return time && checkCoverage(time, { range, grain: grouping?.grain, compared }, context);
}
