import type { Measure } from '../model.js';
import type { Definition, Draft, Wording } from './draft.js';

/** A metric that is known to be translatable. Nothing is added to a cube until all of it is. */
export type Formula =
  | { readonly draft: Draft; readonly definition: Definition }
  | {
      readonly draft: Draft;
      /** SQL, and the parts that stand in it. */
      readonly pieces: readonly (string | Part)[];
    };

export interface Part {
  readonly name: string;
  readonly formula: Formula;
  /** The metric that this part is, unchanged. It is then referred to, not copied. */
  readonly metric?: string;
}

/** Adds the metric to its cube, with a hidden measure for each part that is no metric itself. */
export function addFormula(
  wording: Wording,
  formula: Formula,
  metricNamed: (name: string) => Measure | undefined,
): Measure {
  const { draft } = formula;
  if ('definition' in formula) return draft.addMeasure(wording, formula.definition);
  const added = new Map<Part, Measure>();
  const sql = formula.pieces.map((piece) => {
    if (typeof piece === 'string') return piece;
    const hidden = { name: `${wording.name}_${piece.name}`, hidden: true };
    const measure =
      added.get(piece) ??
      (piece.metric === undefined ? undefined : metricNamed(piece.metric)) ??
      addFormula(hidden, piece.formula, metricNamed);
    added.set(piece, measure);
    return draft.reference(measure);
  });
  return draft.addMeasure(wording, { type: 'number', sql: sql.join(''), filters: [] });
}
