import {
  counted,
  cubeTable,
  joinCheckSql,
  keyCheckSql,
  type Cube,
  type Join,
} from '../../semantic/index.js';
import type { Checker } from './checker.js';

export async function checkPrimaryKey(cube: Cube, checker: Checker): Promise<void> {
  const key = cube.dimensions.filter(({ primaryKey }) => primaryKey);
  const enforced = cubeTable(cube, checker.context.catalog)?.primaryKey ?? [];
  const isEnforced =
    enforced.length === key.length && key.every(({ column = '' }) => enforced.includes(column));
  if (key.length === 0 || isEnforced) return;
  const definition = { what: `primary key of ${cube.name}`, location: key[0]?.location };
  await checker.alone(definition, async () => {
    const { rows } = await checker.run(keyCheckSql(cube, checker.context));
    const [repeated = 0, missing = 0] = rows[0]?.map(Number) ?? [];
    const faults = [
      ...(repeated > 0 ? [`is not unique for ${counted(repeated, 'value')}`] : []),
      ...(missing > 0 ? [`is null in ${counted(missing, 'row')}`] : []),
    ];
    if (faults.length === 0) return;
    const names = key.map(({ name }) => name).join(', ');
    checker.fail(
      definition,
      `The key (${names}) ${faults.join(' and ')}. Mark the dimensions that identify a row.`,
    );
  });
}

export async function checkJoin(cube: Cube, join: Join, checker: Checker): Promise<void> {
  const { to, relationship, location = cube.location } = join;
  const definition = { what: `join of ${cube.name} to ${to}`, location };
  const directions = [
    ...(relationship === 'one_to_many' ? [] : [[cube.name, to] as const]),
    ...(relationship === 'many_to_one' ? [] : [[to, cube.name] as const]),
  ];
  await checker.alone(definition, async () => {
    for (const [from, other] of directions) {
      const sql = joinCheckSql(cube, join, from, checker.context);
      const rows = await checker.count(sql.rows);
      if ((await checker.count(sql.joinedRows(rows + 1))) > rows) {
        const problem = `It is ${relationship}, but a row of ${from} matches several rows of ${other}, so totals would count it twice.`;
        checker.fail(definition, `${problem} Correct its relationship or its sql.`);
        return;
      }
      if (
        rows > 0 &&
        from === directions[0]?.[0] &&
        (await checker.run(sql.anyMatch)).rows.length === 0
      ) {
        checker.notices.push(`The ${definition.what} matches no rows.`);
      }
    }
  });
}
