import { nameWords, PEOPLE } from '../../grounding/index.js';
import { createAnswer, type Answer } from '../../protocol/index.js';
import { compile, cubeOf, findCube, type SemanticModel } from '../../semantic/index.js';
import type { AgentContext } from '../context.js';
import type { Condition } from './clause.js';
import type { Reading } from './resolve.js';

const withInner = (condition: Condition): Condition[] => [
  condition,
  ...(condition.inner?.conditions ?? []).flatMap(withInner),
];

/** "How many invoices does Frank have?" would add up every Frank's. */
function addsUpPeople(
  { target, named, namesCube }: Condition,
  { query }: Reading,
  model: SemanticModel,
) {
  const own = cubeOf(target);
  const isPerson = PEOPLE.test(nameWords(own).at(-1) ?? '');
  const isName =
    /^(first|last|full|sur)?_?name$/i.test(target.name) ||
    findCube(model, own)?.labelDimension === `${own}.${target.name}`;
  return (
    isPerson &&
    isName &&
    (!named || namesCube === true) &&
    query.measures.length > 0 &&
    ![...query.measures, ...query.dimensions].some(({ member }) => member.split('.')[0] === own)
  );
}

/** Asks back where a name stands for one row, and several have it. */
export async function askWhichNamesake(
  reading: Reading,
  context: AgentContext,
): Promise<Answer | undefined> {
  const { knowledge, clock, database, signal } = context;
  const tests = [...reading.request.conditions, ...(reading.part ?? [])]
    .flatMap(withInner)
    .filter(
      ({ filter, aggregated }) =>
        filter.operator === 'in' && filter.values.length === 1 && !aggregated,
    );
  const names = tests.filter((it) => it.namesOneRow ?? addsUpPeople(it, reading, knowledge.model));
  for (const name of names) {
    const member = cubeOf(name.target);
    const own = name.namesOneRow ? [name] : tests.filter(({ target }) => cubeOf(target) === member);
    const count = compile(
      {
        measures: [{ member, aggregate: 'count' }],
        dimensions: [],
        filters: own.map(({ filter }) => filter),
      },
      { ...knowledge, calendar: clock.calendar },
    );
    const rows = count.compiled ? (await database.query(count.sql, { signal })).rows : [];
    if (Number(rows[0]?.[0] ?? 0) <= 1) continue;
    const table = findCube(knowledge.model, member)?.title.toLowerCase() ?? member;
    const text = `More than one row of ${table} has that ${name.target.title.toLowerCase()}. List them, then ask about the one you mean by its id or its figure.`;
    return createAnswer({ status: 'clarify', text });
  }
  return undefined;
}
