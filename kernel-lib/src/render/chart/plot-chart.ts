import { AskbookError, CHART_KINDS, type Chart } from '../../protocol/index.js';
import { buildChart } from './build-chart.js';
import { choosePlan } from './choose-chart.js';
import { distinctCount, readFields, toNumber, type Field } from './fields.js';
import { joinCalendar } from './join-fields.js';
import { MOST_BARS, MOST_MEASURES, MOST_SERIES, type Plan } from './plan.js';
import type { PlotOptions } from './plot-options.js';
import type { Result } from './query-shape.js';

type Refuse = (cause: string) => never;

const OPTIONS = ['kind', 'x', 'y', 'color', 'title'];

export function plotChart(table: Result, options: PlotOptions): Chart {
  if (!Array.isArray((table as Partial<Result> | undefined)?.columns)) {
    throw new AskbookError(
      'usage',
      'plot needs the result of a query.',
      'Pass it what sql or ask returned.',
    );
  }
  const refuse: Refuse = (cause) => {
    const names = table.columns.map(({ name, type }) => `${name} (${type})`).join(', ');
    throw new AskbookError('usage', cause, `The result's columns are: ${names || 'none'}.`);
  };
  checkOptions(options, refuse);
  if (table.rows.length === 0) refuse('The result has no rows to plot.');
  const plan = completePlan(table, options, refuse);
  if (plan.kind === 'pie') checkPie(plan, refuse);
  const chart =
    buildChart(plan, table, []) ?? refuse('No row has the values that this chart needs.');
  return options.title ? { ...chart, title: options.title } : chart;
}

function checkOptions(options: unknown, refuse: Refuse): void {
  if (typeof options !== 'object' || !options)
    refuse("Give plot's options as an object, such as { kind: 'bar' }.");
  const unknown = Object.keys(options).find((key) => !OPTIONS.includes(key));
  if (unknown) refuse(`plot has no option "${unknown}": it takes ${OPTIONS.join(', ')}.`);
  const { kind, title } = options as Record<string, unknown>;
  if (kind !== undefined && !CHART_KINDS.some((known) => known === kind)) {
    refuse(`${JSON.stringify(kind)} is not a kind of chart: use ${CHART_KINDS.join(', ')}.`);
  }
  if (title !== undefined && typeof title !== 'string') refuse('The title must be text.');
}

function completePlan(table: Result, options: PlotOptions, refuse: Refuse): Plan {
  const fields = readFields(table);
  const find = (option: string, name: unknown): Field =>
    fields.find(({ column }) => column.name === name) ??
    fields.find(({ column }) => column.name.toLowerCase() === String(name).toLowerCase()) ??
    refuse(`There is no column ${JSON.stringify(name)} to use as ${option}.`);
  const numeric = (field: Field): Field =>
    field.column.type === 'number' ? field : refuse(`${field.column.name} does not hold numbers.`);
  let x = options.x === undefined ? undefined : find('x', options.x);
  let color = options.color === undefined ? undefined : find('color', options.color);
  let y = [options.y ?? []].flat().map((name) => numeric(find('y', name)));

  const chosen = !x && !color && y.length === 0 ? choosePlan(fields, table, '') : undefined;
  if (chosen && chosen.kind === (options.kind ?? chosen.kind)) return chosen;

  const free = joinCalendar(
    fields.filter((field) => field !== x && field !== color && !y.includes(field)),
  );
  const having = (...roles: string[]) =>
    roles.flatMap((wanted) => free.filter(({ role }) => role === wanted));
  if (options.kind === 'histogram') {
    if (!x) [x, y] = [y[0] ?? having('measure')[0], y.slice(1)];
    return {
      kind: 'histogram',
      x: numeric(x ?? refuse('A histogram needs a column of numbers as x.')),
      y,
      color,
    };
  }
  const axes = options.kind === 'scatter' ? having('measure').slice(0, y.length > 0 ? 1 : -1) : [];
  const keys =
    options.kind === 'pie' ? having('label', 'time', 'period') : having('time', 'period', 'label');
  x ??= [...axes, ...keys, ...having('id', 'measure')][0] ?? refuse('Name the column to use as x.');
  const kind =
    options.kind ??
    (x.role === 'measure' ? 'scatter' : /time|period/.test(x.role) ? 'line' : 'bar');
  if (y.length === 0) {
    y = having('measure').filter((field) => field !== x);
    if (kind === 'pie' || kind === 'scatter') y = y.slice(0, 1);
    if (y.length === 0 && !options.kind && x.role === 'measure')
      return { kind: 'histogram', x, y, color };
  }
  if (y.length === 0) refuse('Name a column of numbers to use as y.');
  if (y.length > MOST_MEASURES) refuse(`Name at most ${MOST_MEASURES} columns to use as y.`);
  if (kind !== 'pie' && kind !== 'scatter' && distinctCount(x) < table.rows.length) {
    const across = x;
    color ??= keys.find(
      (key) =>
        key !== x &&
        distinctCount(key) <= MOST_SERIES &&
        distinctCount(across, key) === table.rows.length,
    );
  }
  return { kind, x, y, color };
}

function checkPie({ x, y, color }: Plan, refuse: Refuse): void {
  if (y.length > 1 || color) refuse('A pie takes one column as y, and no color.');
  if (x.cells.length > MOST_BARS) refuse(`A pie shows at most ${MOST_BARS} rows: use kind 'bar'.`);
  if (y[0]?.cells.some((cell) => (toNumber(cell) ?? 0) < 0)) {
    refuse(`A pie cannot show the negative values in ${y[0].column.name}: use kind 'bar'.`);
  }
}
