import { balanced, rounder, splitChange } from '../../../analysis/index.js';
import type { Driver, Effects, Search, Segment, Sides } from '../../../analysis/index.js';
import type { Dimension, FactRows } from '../../../semantic/index.js';
import type { Desk } from '../analysis.js';
import { decline } from '../declined.js';
import type { Comparison } from './comparison.js';
import { reachable, searchable, showable } from './dimensions.js';

import { rowsOf, type Frame, type Subject } from './facts.js';
import { segmentLabel } from './labels.js';
import { searchIn } from './search.js';
import { bothSides, changesWithout, partsOf, type Part } from './totals.js';

/** A step of the waterfall. The last has no driver, and holds every other row. */
export interface Contribution extends Effects, Sides<number | null> {
  readonly label: string;
  readonly driver?: Driver;
  /** For a ratio: its base on the later side. */
  readonly base: number;
}

export interface Outcome extends Sides<number> {
  readonly metric: FactRows['metric'];
  readonly change: number;
  readonly contributions: readonly Contribution[];
  readonly dimensions: readonly Dimension[];
  /** Absent for a metric that cannot be searched. */
  readonly search?: Search;
  /** How the change was shared out, where the metric does not simply add up. */
  readonly method: 'exact' | 'apportioned' | 'leave-out' | 'none';
}

const [ALL, REST] = ['All segments', 'Everything else'];

/** `only` are the dimensions that the question names, if it names any. */
export async function investigate(
  comparison: Comparison,
  only: readonly Dimension[],
  desk: Desk,
): Promise<Outcome> {
  const { frame, form, labels } = comparison;
  const rows = rowsOf(comparison.subject.plan, comparison.subject.context);
  const hidden = only.find((each) => !showable(comparison.subject)(each));
  if (hidden) {
    const cause = `${hidden.title} is personal data, and is not searched for causes.`;
    decline('not-allowed', cause, 'Name another dimension, or none.');
  }
  // Throws if one of them would repeat rows.
  rowsOf(
    { ...comparison.subject.plan, dimensions: only.map(({ path }) => ({ member: path })) },
    comparison.subject.context,
  );
  let subject: Subject = {
    ...comparison.subject,
    dimensions: only.length > 0 ? only : reachable(comparison.subject, rows),
  };
  const total = async () => (await partsOf(subject, frame, [], [ALL], desk))[0] as Part;
  let whole = await total();
  const { before, after } = whole.values;
  if (
    before === null ||
    after === null ||
    bothSides(whole, 'rows') === 0 ||
    !Number.isFinite(after - before)
  ) {
    const where = before === null && after !== null ? labels.before : labels.after;
    decline(
      'not-in-data',
      `${rows.metric.title} has no value for ${where}.`,
      'Compare periods or segments that both have rows with a number.',
    );
  }
  // "The rest" may be rows that a role or a scope hides, which are not a zero.
  const empty = (['after', 'before'] as const).find((side) => whole[side].rows === 0);
  if (empty && !comparison.windows) {
    decline(
      'not-in-data',
      `There are no rows for ${labels[empty]} among those that can be read, so there is nothing to compare.`,
      'Compare two segments that both have rows, or two periods.',
    );
  }
  const method = methodOf(rows);
  if (method === 'leave-out') {
    subject = { ...subject, threshold: (before + after) / 2 };
    whole = await total();
  }
  const searched = method !== 'none' && (await searchable(subject, frame, only.length > 0, desk));
  const search = searched
    ? await searchIn({ ...comparison, subject }, whole, searched, method === 'apportioned', desk)
    : undefined;
  const drivers = search?.drivers ?? [];
  const segments = drivers.map(({ segment }) => segment);
  const names = distinctLabels(segments, subject.dimensions);
  const parts = drivers.length > 0 ? await partsOf(subject, frame, segments, names, desk) : [whole];

  const round = rounder(Math.max(Math.abs(before), Math.abs(after)));
  const change = round(after - before);
  const effects = rows.above
    ? splitChange(parts, form)
    : await leftOut(subject, frame, segments, change, desk);
  const contributions = balanced(effects, change, round).map((each, at) => ({
    ...each,
    ...(parts[at] ?? whole).values,
    label: names[at] ?? REST,
    driver: drivers[at],
    base: (parts[at] ?? whole).after.base,
  }));
  return {
    metric: rows.metric,
    before,
    after,
    change,
    contributions,
    search,
    method,
    dimensions: subject.dimensions,
  };
}

function methodOf({ above, columns }: FactRows): Outcome['method'] {
  if (above) return columns.some(({ type }) => type === 'count_distinct') ? 'apportioned' : 'exact';
  return columns.length === 1 && columns[0]?.type === 'percentile' ? 'leave-out' : 'none';
}

function distinctLabels(segments: readonly Segment[], dimensions: readonly Dimension[]): string[] {
  const labels = segments.map((segment) => segmentLabel(segment, dimensions));
  const apart = labels.map((label, at) =>
    labels.indexOf(label) === at ? label : `${label} (${at + 1})`,
  );
  return [...apart, segments.length > 0 ? REST : ALL];
}

async function leftOut(
  subject: Subject,
  frame: Frame,
  segments: readonly Segment[],
  change: number,
  desk: Desk,
): Promise<Effects[]> {
  const left = [
    change,
    ...(segments.length > 0 ? await changesWithout(subject, frame, segments, desk) : []),
  ];
  return left.map((still, at) => ({ effect: still - (left[at + 1] ?? 0) }));
}
