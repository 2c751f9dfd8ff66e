import { storedUnit, unitFactor, type Unit } from '../../grounding/index.js';
import { findMember } from '../../semantic/index.js';
import type { Grouping, MetricQuery, Quantity, SemanticModel } from '../../semantic/index.js';
import { dimensionAt, ensure } from './draft.js';

/** Gives the figures, or else the listed columns, in the unit. Throws `Doubtful` if none can be. */
export function inUnit(query: MetricQuery, unit: Unit, model: SemanticModel): MetricQuery {
  const converted = <Part extends Quantity | Grouping>(part: Part): Part => {
    const { aggregate, per } = part as Quantity;
    const member = findMember(model, part.member);
    const isAmount = member?.kind === 'dimension' ? member.type === 'number' : member !== undefined;
    const stored =
      member && isAmount && !per && !aggregate?.startsWith('count') && storedUnit(member);
    const factor = stored && unitFactor(stored, unit);
    return factor ? { ...part, unit: { name: unit.name, factor } } : part;
  };
  const isList = query.measures.length === 0;
  const measures = query.measures.map(converted);
  const dimensions = isList ? query.dimensions.map(converted) : query.dimensions;
  ensure([...measures, ...dimensions].some((part) => part.unit));
  ensure(
    isList ||
      dimensions.every(
        ({ member }) =>
          dimensionAt(model, member)?.type !== 'number' ||
          /(id|year|month|day|hour)$/i.test(member),
      ),
  );
  // Beside a figure that is converted, one in an unknown unit would pass for the same.
  ensure(
    measures.every(
      ({ unit: own, member, aggregate }) =>
        own ??
        (
          aggregate ?? (findMember(model, member) as { type?: string } | undefined)?.type
        )?.startsWith('count'),
    ),
  );
  const order = query.order?.map((it) => (isList ? it : { ...it, by: converted(it.by) }));
  return { ...query, measures, dimensions, ...(order && { order }) };
}
