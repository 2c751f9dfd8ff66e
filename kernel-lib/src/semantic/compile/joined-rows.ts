import type { JoinStep } from '../join-path.js';
import type { Expression } from '../sql/expression.js';
import { conjunct } from '../sql/tokens.js';
import { AbsentRows } from './absent-rows.js';
import type { Spelling } from './aggregation.js';
import type { Condition } from './conditions.js';
import { isToMany, JoinTree, tableSql } from './join-tree.js';
import type { Key } from './plan.js';
import { refuse } from './refuse.js';
import { clause, indented, type Lines, type Statement } from './select.js';

/** Which rows are read, and how they are grouped. */
export interface Slice {
  readonly keys: readonly Key[];
  readonly conditions: readonly Condition[];
  /** True when other cubes are measured too, whose filters may mean nothing for this one. */
  readonly shared?: boolean;
}

export interface JoinedRows {
  readonly from: Lines;
  readonly where: readonly Lines[];
  readonly spelling: Spelling;
  /** True when a row of the cube may come more than once. */
  readonly repeats: boolean;
  /** The joins that the measured expressions need by themselves. */
  readonly measuredJoins: () => Lines;
}

/** Up to a parent and down to its other children: the rows are siblings, not each other's. */
function crossesChasm(route: readonly JoinStep[]): boolean {
  const up = route.findIndex(({ relationship }) => relationship === 'many_to_one');
  return up >= 0 && route.slice(up).some(isToMany);
}

/** FROM and WHERE for one cube's rows, joined to whatever the slice and the measures read. */
export function joinedRows(
  cube: string,
  { keys, conditions, shared }: Slice,
  measured: readonly Expression[],
  statement: Statement,
): JoinedRows {
  const tree = new JoinTree(cube, statement);
  const stepsTo = (expression: Expression, member?: string) => {
    const routes = tree.reach(expression);
    if (member && routes.some(crossesChasm)) {
      refuse(
        `${member} does not describe the rows of ${cube}: the two only share a parent.`,
        `Use a dimension of ${cube} or of a cube that it belongs to, or ask two questions.`,
      );
    }
    return routes.flat();
  };
  const measuredSteps = measured.flatMap((expression) => stepsTo(expression));
  const many = measuredSteps.find(isToMany);
  if (many) {
    refuse(
      `An aggregate of ${cube} reads ${many.to}, which has many rows for each of its own.`,
      `Define it on ${many.to}, or leave it out.`,
    );
  }
  const keySteps = keys.flatMap(({ expression, column }) => stepsTo(expression, column.member));
  const tests = conditions.map((condition) => {
    const { expression, member, isPeriod } = condition;
    const steps = stepsTo(expression, isPeriod || shared ? member : undefined);
    return { ...condition, steps };
  });

  // A branch of child rows that is only filtered needs no join, and so repeats nothing.
  const branchOf = (step: JoinStep) => tree.route(step.to).find(isToMany);
  const branches = new Set(
    tests.flatMap(({ steps }) => steps.flatMap((step) => branchOf(step) ?? [])),
  );
  const absent = new AbsentRows(tree, statement);
  const steps = [...keySteps, ...measuredSteps];
  const exists: Lines[] = [];
  let outer = tests;
  for (const branch of branches) {
    const own = outer.filter((test) => test.steps.includes(branch));
    const all = own.flatMap((test) => test.steps);
    const alone = all.every((step) => (branchOf(step) ?? branch) === branch);
    if (keySteps.includes(branch) || !alone || !own.some(({ needsRow }) => needsRow)) continue;
    steps.push(...all.filter((step) => !branchOf(step)));
    const inner = all.filter((step) => branchOf(step) && step !== branch);
    exists.push(existsLines(branch, inner, own, absent, statement));
    outer = outer.filter((test) => !own.includes(test));
  }
  steps.push(...outer.flatMap((test) => test.steps));

  const expressions = [...measured, ...[...keys, ...conditions].map((part) => part.expression)];
  const bare = steps.length + exists.length === 0 && expressions.every((part) => part.bare);
  const spelling: Spelling = (part) => (bare ? (part.bare ?? '') : part.guarded(absent));
  return {
    from: [`FROM ${tableSql(cube, statement, !bare)}`, ...absent.joinLines(steps)],
    where: [...outer.map(({ expression }) => [conjunct(spelling(expression))]), ...exists],
    spelling,
    repeats: steps.some(isToMany),
    measuredJoins: () => absent.joinLines(measuredSteps),
  };
}

function existsLines(
  branch: JoinStep,
  steps: readonly JoinStep[],
  conditions: readonly Condition[],
  absent: AbsentRows,
  statement: Statement,
): Lines {
  const tests = [absent.on(branch), ...conditions.map((test) => test.expression.guarded(absent))];
  const body = [
    `SELECT 1 FROM ${tableSql(branch.to, statement)}`,
    ...absent.joinLines(steps),
    ...clause(
      'WHERE',
      tests.map((sql) => [conjunct(sql)]),
    ),
  ];
  return ['EXISTS (', ...indented(body), ')'];
}
