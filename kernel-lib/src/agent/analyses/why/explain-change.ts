import type { Sides } from '../../../analysis/index.js';
import { daysIn, type Window } from '../../../grounding/index.js';
import { AskbookError } from '../../../protocol/index.js';
import type { SemanticModel } from '../../../semantic/index.js';
import type { AgentContext } from '../../context.js';
import { dimensionAt } from '../../resolver/draft.js';
import { Declined } from '../declined.js';
import { QueryDesk } from '../desk.js';
import { investigate } from './investigate.js';
import { windowLabel } from './labels.js';

/** A ratio's change between two spans of days. Members are given by their paths in `model`. */
interface SettledChange extends Sides<Window> {
  readonly model: SemanticModel;
  readonly measure: string;
  readonly time: string;
  /** The dimensions to search. Default: all that can be. */
  readonly by: readonly string[] | undefined;
}

/** What `%why` finds, for a caller that has no question to read. A refusal is thrown. */
export async function explainChange(change: SettledChange, context: AgentContext) {
  const { model, before, after, by = [] } = change;
  const desk = new QueryDesk({ context, step: () => undefined, notice: () => undefined });
  const subject = {
    context: { ...context.knowledge, model, calendar: context.clock.calendar },
    plan: { measures: [{ member: change.measure }], dimensions: [] },
    ...{ time: dimensionAt(model, change.time), dimensions: [] },
  };
  try {
    const { contributions, dimensions, ...whole } = await investigate(
      {
        ...{ subject, form: 'ratio', reading: [], isRegular: true, strayDays: 1 },
        windows: { before, after },
        frame: { windows: [before, after], after },
        labels: { before: windowLabel(before), after: windowLabel(after) },
        lengths: { before: daysIn(before), after: daysIn(after), unit: 'day' },
      },
      by.flatMap((path) => dimensionAt(model, path) ?? []),
      desk,
    );
    const segments = contributions.flatMap(({ driver, ...contribution }) => {
      const traits = driver?.segment.map(({ dimension, value }) => ({
        dimension: dimensions[dimension]?.name ?? '',
        value,
      }));
      const isBehindIt = traits && contribution.effect * whole.change > 0;
      return isBehindIt ? [{ ...contribution, traits, isMix: driver?.effect === 'mix' }] : [];
    });
    segments.sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect));
    return { segments, sql: desk.worked.findLast(({ isMain }) => isMain)?.query.displaySql };
  } catch (error) {
    if (!(error instanceof Declined)) throw error;
    throw new AskbookError(error.answer.code ?? 'not-in-data', error.message, '', { cause: error });
  }
}
