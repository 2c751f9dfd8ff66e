import {
  momentsFrom,
  type Day,
  type Evidence,
  type Moments,
  type Segment,
  type Slice,
} from '../../../analysis/index.js';
import type { Window } from '../../../grounding/index.js';
import type { Desk } from '../analysis.js';
import { factsOf, type Facts, type Frame, type Subject } from './facts.js';
import { MomentColumns } from './moment-sql.js';
import { segmentLabel } from './labels.js';

/** Of each dimension, by size. The others stay in the rest. */
const MOST_VALUES = 1000;
/** From here, it pays to give PostgreSQL two queries, as it groups by several sets on one core. */
const MANY_ROWS = 100_000;

export const dimensionsOf = (segments: readonly Segment[]) =>
  segments.flat().map(({ dimension }) => dimension);

/** The search's questions as SQL that every engine takes. `context` adds days that show the noise. */
export class SqlEvidence implements Evidence {
  readonly #columns: MomentColumns;

  constructor(
    private readonly desk: Desk,
    private readonly subject: Subject,
    private readonly frame: Frame,
    private readonly known: Moments,
    private readonly context?: Window,
  ) {
    this.#columns = new MomentColumns(known, subject);
  }

  async slices(
    dimensions: readonly number[],
    within: Segment,
    without: readonly Segment[],
  ): Promise<Slice[]> {
    const isSlow =
      this.subject.context.catalog.dialect === 'postgres' && this.known.rows > MANY_ROWS;
    const cut = isSlow && within.length === 0 ? Math.floor(dimensions.length / 2) : 0;
    const halves = [dimensions.slice(0, cut), dimensions.slice(cut)].filter(
      ({ length }) => length > 0,
    );
    return (await Promise.all(halves.map((some) => this.#slices(some, within, without)))).flat();
  }

  /** One pass over the rows, whatever the number of dimensions. */
  async #slices(
    dimensions: readonly number[],
    within: Segment,
    without: readonly Segment[],
  ): Promise<Slice[]> {
    const facts = factsOf(this.subject, this.frame, [
      ...dimensions,
      ...dimensionsOf([within, ...without]),
    ]);
    const keys = dimensions.map((at) => facts.column(at));
    const { names, sql } = this.#columns;
    const which = keys.map((key, at) => `WHEN GROUPING(${key}) = 0 THEN ${dimensions[at] ?? 0}`);
    const pivot = ['NOT is_after', 'is_after'].flatMap((side, at) =>
      names.map(
        (name) =>
          `sum(${name}) FILTER (WHERE ${side}) AS ${at ? 'after' : 'before'}${name.slice(1)}`,
      ),
    );
    const label =
      within.length > 0
        ? `Looking inside ${segmentLabel(within, this.subject.dimensions)}`
        : 'Searching the dimensions';
    const { rows } = await this.desk.query(
      label,
      `${facts.with},
why_slices AS (
  SELECT CASE ${which.join(' ')} END AS why_dimension, COALESCE(${keys.join(', ')}, NULL) AS why_key, is_after, ${sql}
  FROM why_facts${where(facts, within, without)}
  GROUP BY GROUPING SETS (${keys.map((key) => `(${key}, is_after)`).join(', ')})
),
why_sides AS (
  SELECT why_dimension, why_key, ${pivot.join(', ')},
    row_number() OVER (PARTITION BY why_dimension ORDER BY sum(${this.#columns.size}) DESC, why_key) AS place
  FROM why_slices
  GROUP BY why_dimension, why_key
)
SELECT * FROM why_sides WHERE place <= ${MOST_VALUES} ORDER BY why_dimension, place`,
    );
    return rows.map((row) => ({
      dimension: Number(row[0]),
      value: typeof row[1] === 'string' ? row[1] : null,
      before: this.#columns.read(row, 2),
      after: this.#columns.read(row, 2 + names.length),
    }));
  }

  async days(segments: readonly Segment[], without: readonly Segment[]): Promise<Day[]> {
    const { context, frame } = this;
    const wider = context
      ? { ...frame, windows: [...frame.windows, context], contextBefore: context.before }
      : frame;
    const facts = factsOf(this.subject, wider, dimensionsOf([...segments, ...without]));
    const { names, sql } = this.#columns;
    const flags = segments.map((segment, at) => `(${facts.test(segment)}) AS in_${at + 1}`);
    const groups = ['why_day', 'is_after', ...flags];
    const sums = [undefined, ...segments].flatMap((segment, at) =>
      names.map((name) =>
        segment
          ? `sum(${name}) FILTER (WHERE in_${at}) AS segment_${at}${name.slice(1)}`
          : `sum(${name}) AS ${name}`,
      ),
    );
    const { rows } = await this.desk.query(
      'Measuring the noise from day to day',
      `${facts.with},
why_days AS (
  SELECT ${groups.join(', ')}, ${sql}
  FROM why_facts${where(facts, [], without)}
  GROUP BY ${groups.map((_, at) => at + 1).join(', ')}
)
SELECT why_day, is_after, ${sums.join(', ')}
FROM why_days
GROUP BY why_day, is_after
ORDER BY why_day, is_after`,
    );
    return rows.map((row) => {
      const [whole = momentsFrom(() => 0), ...parts] = [undefined, ...segments].map((_, at) =>
        this.#columns.read(row, 2 + at * names.length),
      );
      const isContext = context && typeof row[0] === 'string' && row[0] < context.before;
      return { side: isContext ? 'context' : row[1] ? 'after' : 'before', whole, parts };
    });
  }
}

function where(facts: Facts, within: Segment, without: readonly Segment[]): string {
  const tests = [
    ...(within.length > 0 ? [facts.test(within)] : []),
    ...without.map((segment) => `NOT COALESCE(${facts.test(segment)}, FALSE)`),
  ];
  return tests.length > 0 ? `\n  WHERE ${tests.join(' AND ')}` : '';
}
