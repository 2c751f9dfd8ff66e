import type { ColumnType } from '../../protocol/index.js';
import { counted, type AnyMember, type Cube, type Dimension } from '../../semantic/index.js';
import type { Checker } from './checker.js';

const HOLDS: Partial<Record<Dimension['type'], readonly ColumnType[]>> = {
  number: ['number'],
  time: ['date', 'timestamp'],
};

const defined = <T extends AnyMember>(member: T) => ({
  what: `${member.kind} ${member.path}`,
  location: member.location,
  member,
});

/** Computes each member over all rows, so that a cast which fails on one row is found too. */
export async function checkMembers(cube: Cube, checker: Checker): Promise<void> {
  const sound: Dimension[] = [];
  await checker.together(cube.dimensions.map(defined), async (some) => {
    const { columns } = await checker.ask({
      measures: some.map(({ member }) => ({
        member: member.path,
        aggregate: HOLDS[member.type] ? 'max' : 'count',
      })),
    });
    some.forEach((definition, index) => {
      const [{ type }, column] = [definition.member, columns[index]];
      if (column && HOLDS[type]?.includes(column.type) === false) {
        checker.fail(
          definition,
          `It has the type ${type}, but its values are ${column.nativeType}.`,
        );
      } else sound.push(definition.member);
    });
  });
  const whole = cube.measures.filter(({ type }) => type === 'reference');
  const parts = cube.measures.filter((measure) => !whole.includes(measure));
  for (const measures of [parts, ...whole.map((measure) => [measure])]) {
    await checker.together(measures.map(defined), (some) =>
      checker.ask({ measures: some.map(({ member }) => ({ member: member.path })) }),
    );
  }
  for (const segment of cube.segments) {
    await checker.alone(defined(segment), () =>
      checker.ask({
        measures: [{ member: cube.name, aggregate: 'count' }],
        segments: [segment.path],
      }),
    );
  }
  for (const dimension of sound) await checkAliases(dimension, checker);
}

async function checkAliases(dimension: Dimension, checker: Checker): Promise<void> {
  const { path: member, type } = dimension;
  // What the scope hides cannot be looked for.
  const rules = checker.scope.filter(
    ({ column }) => column.toLowerCase() === dimension.column?.toLowerCase(),
  );
  const declared = Object.keys(dimension.aliases).filter((value) =>
    rules.every(({ values }) => values.includes(value)),
  );
  if (declared.length === 0) return;
  const definition = { what: `aliases of ${member}`, location: dimension.location };
  await checker.alone(definition, async () => {
    const typed = (value: string) => (type === 'number' ? Number(value) : value);
    const filters = [{ member, operator: 'in', values: declared.map(typed) }] as const;
    const { rows } = await checker.ask({ dimensions: [{ member }], filters }, declared.length);
    const stored = new Set(
      rows.map(([cell]) => typed(typeof cell === 'string' ? cell : JSON.stringify(cell))),
    );
    const absent = declared.filter((value) => !stored.has(typed(value)));
    if (absent.length === 0) return;
    const list = absent.map((value) => JSON.stringify(value)).join(', ');
    checker.fail(
      definition,
      `No row has ${counted(absent.length, 'value')} with aliases: ${list}. Each key must be a stored value.`,
    );
  });
}
