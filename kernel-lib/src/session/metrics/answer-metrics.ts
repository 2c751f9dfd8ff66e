import { planSchema } from '../../agent/index.js';
import type { DateRange } from '../../grounding/index.js';
import { AskbookError, problemAnswer, type Answer } from '../../protocol/index.js';
import type { MetricQuery } from '../../semantic/index.js';
import { openAgent } from '../asking/open-agent.js';
import type { OperationRun } from '../operation.js';
import type { MetricsInput } from '../operations/metrics.js';
import { parseInput } from '../parse-input.js';
import type { Workspace } from '../workspace.js';
import { describeMember, listMembers, valueOf } from './describe-model.js';
import { findNamed, publicTargets, spelling } from './find-named.js';
import { namesIn, readPlan } from './read-plan.js';

const EXAMPLE = "For example: metrics({ measures: [{ member: 'order_lines.revenue' }] })";

export async function answerMetrics(
  workspace: Workspace,
  { names: words = [], query, rowCap, ...options }: MetricsInput,
  run: OperationRun,
): Promise<Answer> {
  const { agent, subject, knowledge, context } = await openAgent(workspace, { ...run, rowCap });
  const { model, unavailable } = knowledge;
  const names = words.flatMap(namesIn);
  const flags = Object.entries<unknown>(options).flatMap(([key, value]) =>
    value === undefined ? [] : [`--${key} ${JSON.stringify(value)}`],
  );
  const withNotices = (answer: Answer) => ({
    ...answer,
    notices: [...answer.notices, ...knowledge.notices],
  });
  async function answer(label: string, asked: { plan: MetricQuery; period?: DateRange }) {
    const outcome = await agent.query({ ...asked, label }, context);
    if (outcome.turn) subject.remember(outcome.turn, { isAsked: false });
    return withNotices(outcome.answer);
  }

  if (query === undefined && names.length + flags.length === 0)
    return withNotices(listMembers(publicTargets(model), unavailable));
  subject.lastAnswer = undefined;
  if (query !== undefined) {
    if (names.length + flags.length > 0)
      throw new AskbookError('usage', 'A query takes no names or options beside it.', EXAMPLE);
    const plan = parseInput(planSchema, query, EXAMPLE);
    const [dates] = plan.periods ?? [];
    const period = dates && { phrase: '', from: dates.from, before: dates.before };
    return answer(JSON.stringify(query), { plan, period });
  }

  const said = [...names, options.by, options.where, options.time].filter(Boolean).join(', ');
  const withheld = knowledge.role?.withheld(await knowledge.grounder.ground(said, context));
  if (withheld) return problemAnswer(withheld);
  const isDefined = (name: string) => publicTargets(model).some((each) => each.name === name);
  const asked = names.filter((name) => !isDefined(name)).map(spelling);
  const elsewhere = unavailable.find(({ name, synonyms }) =>
    [name, ...synonyms].some((each) => asked.includes(spelling(each))),
  );
  if (elsewhere) {
    const cause = `This data does not hold ${elsewhere.name}.`;
    return problemAnswer({ code: 'not-in-data', cause, remedy: elsewhere.redirect });
  }
  const [name = ''] = names;
  if (names.length !== 1 || flags.length > 0)
    return answer([...flags, names.join(', ')].join(' '), await readPlan(names, options, context));

  const isCube = model.cubes.some((cube) => cube.name === name);
  const found = findNamed(
    model,
    name,
    isCube ? ['cube'] : ['measure', 'dimension', 'segment', 'cube'],
  );
  if (found.kind === 'cube') {
    const own = publicTargets(model).filter(
      (each) => each.kind !== 'cube' && each.cube === found.name,
    );
    const listed = listMembers(own, []);
    const text = [found.description ?? [], found.traps, listed.text].flat().join(' ');
    return withNotices({ ...listed, text });
  }
  const valued = await answer(name, { plan: valueOf(found) });
  return { ...valued, reading: [...describeMember(found, knowledge), ...(valued.reading ?? [])] };
}
