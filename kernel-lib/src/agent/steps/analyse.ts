import { createAnswer, problemAnswer, truncationNotices } from '../../protocol/index.js';
import { describeQuery, findMember, inferredMeanings } from '../../semantic/index.js';
import { declinable } from '../analyses/declined.js';
import { QueryDesk } from '../analyses/desk.js';
import { ANALYSES } from '../analyses/registry.js';
import { titledChart } from '../analyses/titled-chart.js';
import { noLongerRuns } from '../recall/saved-query.js';
import { turnOf } from '../recall/turn.js';
import { askAboutTie } from '../ties.js';
import { whyAbsent } from './verify.js';

export const analyse = declinable(async (inquiry, { candidate }) => {
  const { plan, analysis: named, recalled } = candidate;
  const { model, role, limits } = inquiry.context.knowledge;
  const entry = named && ANALYSES[named.kind];
  const couldReveal = limits?.smallestGroup !== undefined && !entry?.allowsForSuppression;
  if (named && role && (couldReveal || !role.may(named.kind, 'query')))
    return inquiry.finish(problemAnswer(role.refusal(`The analysis ${named.kind}`)));
  const analysis = await entry?.load();
  const settings = analysis?.settings.safeParse(named?.settings);
  if (!plan || !analysis || !settings?.success) {
    if (!recalled) throw new Error('The analysis is not whole', { cause: settings?.error });
    const cause = 'Its analysis is not one that this version of Askbook knows.';
    return inquiry.finish(problemAnswer(noLongerRuns(recalled, cause)));
  }

  // Values are looked up before anything is compiled, and some analyses write their own SQL.
  limits?.check(plan, model);
  const absent = await whyAbsent(inquiry, candidate);
  if (absent) return inquiry.finish(problemAnswer(absent));
  const tie = await askAboutTie(inquiry, candidate);
  if (tie) return inquiry.finish(tie);
  const desk = new QueryDesk(inquiry);
  const ranges = recalled?.ranges ?? candidate.ranges ?? [];
  const brief = { plan, settings: settings.data, ranges };
  const { focus, ...findings } = await analysis.run(brief, desk);
  inquiry.focus = focus;
  const { worked } = desk;
  const [first] = worked;
  const main = worked.findLast(({ isMain }) => isMain) ?? worked.at(-1);
  if (!first || !main) throw new Error('The analysis ran no query');
  // The date that it runs along, and the segment that it names, are not in the plan.
  const besides = [Object.values(settings.data as object), focus?.map(({ member }) => member)]
    .flat(2)
    .filter((name): name is string => typeof name === 'string' && !!findMember(model, name));
  const dimensions = [...plan.dimensions, ...besides.map((member) => ({ member }))];
  const answer = createAnswer({
    reading: describeQuery(plan, model),
    ...findings,
    ...(findings.chart && { chart: titledChart(findings.chart) }),
    trust: 'compiled',
    sql: main.query.displaySql,
    steps: worked.map(({ step }) => step),
    inferred: inferredMeanings({ ...plan, dimensions }, model),
    routineNotices: worked.flatMap(({ query }) => query.scopeNotices),
    notices: [...worked.flatMap(({ query }) => query.notices), ...truncationNotices(findings)],
  });
  // Which queries come later depends on the data, so the turn rests on the first.
  const sql = first.query.writtenSql;
  inquiry.queries.set(sql, first.query);
  return inquiry.finish(answer, turnOf(inquiry, { ...candidate, sql }));
});
