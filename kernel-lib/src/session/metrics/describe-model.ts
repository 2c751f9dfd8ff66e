import type { Knowledge } from '../../agent/index.js';
import type { Target, UnavailableMetric } from '../../grounding/index.js';
import { createAnswer, type Answer } from '../../protocol/index.js';
import { counted, definitionSql, type MetricQuery } from '../../semantic/index.js';
import { listing } from '../listing.js';
import { pathOf } from './find-named.js';

const KINDS = { measure: 'metric', dimension: 'dimension', segment: 'segment' } as const;

export function listMembers(
  targets: readonly Target[],
  unavailable: readonly UnavailableMetric[],
): Answer {
  const groups = Object.entries(KINDS).map(([kind, noun]) => ({
    noun,
    members: targets.filter((target) => target.kind === kind),
  }));
  const [metrics = [], ...others] = groups.map(({ noun, members }) =>
    members.map((member) => ({
      name: pathOf(member),
      kind: member.inferred ? `${noun} (inferred)` : noun,
      description: member.description,
    })),
  );
  const elsewhere = unavailable.map(({ name, redirect }) => ({
    name,
    kind: 'unavailable',
    description: redirect,
  }));
  const counts = groups.map(({ noun, members }) => counted(members.length, noun));
  return createAnswer({
    ...listing([...metrics, ...elsewhere, ...others.flat()]),
    text: `${counts.join(', ')}. %metrics NAME explains one.`,
  });
}

/** A member's definition, as the lines of a reading. */
export function describeMember(member: Exclude<Target, { kind: 'cube' }>, knowledge: Knowledge) {
  const aliases = Object.entries(
    member.kind === 'dimension' && !member.personal ? member.aliases : {},
  );
  const lines = {
    Name: `${member.path}, ${member.inferred ? 'an inferred' : 'a'} ${KINDS[member.kind]}`,
    Definition: member.description,
    SQL: definitionSql(member, knowledge),
    Unit: member.unit ?? member.currency,
    Traps: member.traps.join(' '),
    Synonyms: member.synonyms.join(', '),
    Aliases: aliases.map(([value, others]) => `${value}: ${others.join(', ')}`).join('; '),
    Sensitivity: member.kind === 'dimension' && member.personal ? 'personal' : '',
  };
  return Object.entries(lines).flatMap(([label, value]) => (value ? [{ label, value }] : []));
}

const COMMONEST = 20;

/** What there is to show of a member by itself. Of personal values, that is only their number. */
export function valueOf(member: Exclude<Target, { kind: 'cube' }>): MetricQuery {
  const { path, cube } = member;
  const rows = { member: cube, aggregate: 'count' } as const;
  if (member.kind === 'measure') return { measures: [{ member: path }], dimensions: [] };
  if (member.kind === 'segment') return { measures: [rows], dimensions: [], segments: [path] };
  if (member.personal || member.type === 'number' || member.type === 'time') {
    const aggregates = member.personal ? (['count_distinct'] as const) : (['min', 'max'] as const);
    return {
      measures: aggregates.map((aggregate) => ({ member: path, aggregate })),
      dimensions: [],
    };
  }
  return { measures: [rows], dimensions: [{ member: path }], limit: { count: COMMONEST } };
}
