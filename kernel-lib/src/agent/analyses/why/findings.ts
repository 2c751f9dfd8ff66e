import type { Chart, Column } from '../../../protocol/index.js';
import type { Findings } from '../analysis.js';
import type { Comparison } from './comparison.js';
import { focusOf } from './focus.js';
import type { Contribution, Outcome } from './investigate.js';
import { dimensionLabel } from './labels.js';
import { lastDayBefore } from '../../../grounding/index.js';
import { wayOf, type Settings } from './settings.js';
import { story, verdictOf } from './story.js';

export function findingsOf(
  comparison: Comparison,
  found: Outcome,
  direction: Settings['direction'],
): Findings {
  const outcome = { ...found, contributions: ranked(found, direction) };
  const { metric, before, after, change, contributions, search } = outcome;
  const { format, currency, unit } = metric;
  const figure = (name: string, title: string, role: Column['role']): Column => ({
    ...{ name, title, role, type: 'number', nativeType: 'DOUBLE' },
    ...{ ...(format && { format }), ...(currency && { currency }), ...(unit && { unit }) },
  });
  const segment: Column = {
    name: 'segment',
    title: 'Segment',
    type: 'text',
    nativeType: 'VARCHAR',
  };
  const splits = contributions.some(({ rate }) => rate !== undefined) && contributions.length > 1;
  const [top] = contributions;
  const { labels, windows } = comparison;
  const searched =
    search?.dimensions.flatMap((at) => outcome.dimensions[at] ?? []).map(dimensionLabel) ?? [];
  return {
    columns: [
      segment,
      figure('before', labels.before, 'previous'),
      figure('after', labels.after, 'figure'),
      figure('contribution', 'Contribution', 'change'),
      {
        name: 'share',
        title: 'Share of the change',
        type: 'number',
        nativeType: 'DOUBLE',
        format: 'percent',
        role: 'figure',
      },
      ...(splits
        ? [
            figure('rate_effect', 'Rate effect', 'change'),
            figure('mix_effect', 'Mix effect', 'change'),
          ]
        : []),
    ],
    rows: contributions.map((each) => [
      ...[
        each.label,
        each.before,
        each.after,
        each.effect,
        change === 0 ? null : each.effect / change || 0,
      ],
      ...(splits ? [each.rate ?? 0, each.mix ?? 0] : []),
    ]),
    truncated: false,
    focus: focusOf(found, direction),
    text: story(comparison, outcome, direction),
    chart: waterfall(comparison, outcome, segment, figure(metric.name, metric.title, 'figure')),
    reading: [
      ...comparison.reading,
      ...(searched.length > 0 ? [{ label: 'Searched', value: searched.join(', ') }] : []),
    ],
    figures: {
      ...{ before, after, change, verdict: verdictOf(outcome), method: outcome.method },
      premiseHolds: direction ? Math.sign(change) === wayOf(direction, change) : null,
      pValue: search?.chance ?? null,
      drivers: search?.drivers.length ?? 0,
      topSegment: top?.driver ? top.label : null,
      topPValue: top?.driver?.chance ?? null,
      segmentsSearched: search?.segmentCount ?? 0,
      ...(windows && {
        ...{ from: windows.after.from, through: lastDayBefore(windows.after.before) },
        ...{
          baselineFrom: windows.before.from,
          baselineThrough: lastDayBefore(windows.before.before),
        },
      }),
    },
  };
}

/** Those that push the way that was asked about, or else the way of the change, come first. */
function ranked(
  { contributions, change }: Outcome,
  direction: Settings['direction'],
): Contribution[] {
  const way = wayOf(direction, change);
  const group = ({ driver }: Contribution) => (driver ? Number(driver.excess * way < 0) : 2);
  return contributions.toSorted((a, b) => group(a) - group(b));
}

function waterfall(
  { labels }: Comparison,
  { before, after, contributions }: Outcome,
  x: Column,
  y: Column,
): Chart {
  let level = before;
  const bases = contributions.map(({ effect }) => (level += effect) - effect);
  const categories = [labels.before, ...contributions.map(({ label }) => label), labels.after];
  const series = {
    name: y.name,
    x: [...categories.keys()],
    y: [before, ...contributions.map(({ effect }) => effect), after],
    bases: [null, ...bases, null],
  };
  return {
    kind: 'bar',
    x,
    categories,
    horizontal: true,
    panels: [{ y, series: [series] }],
    notes: [],
  };
}
