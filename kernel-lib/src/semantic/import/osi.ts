import { Draft, type Importing } from './draft.js';
import { plainSql } from './foreign-sql.js';
import { addFormula } from './formula.js';
import { giveUp, type Origin } from './omissions.js';
import { osiFormula, type OsiCube } from './osi-formula.js';
import { addField, addJoin, ansiSql, columnOf, wording } from './osi-members.js';
import { osiFile, type OsiAbout, type OsiModel } from './osi-schema.js';
import type { SourceDocument } from './read-documents.js';

type At = (...path: (string | number)[]) => Origin;

export function importOsi(document: SourceDocument, importing: Importing): Draft[] {
  return document.parse(osiFile).semantic_model.flatMap((model, index) => {
    const at: At = (...path) => document.originOf('semantic_model', index, ...path);
    return osiModel(model, at, importing);
  });
}

function osiModel(source: OsiModel, at: At, importing: Importing): Draft[] {
  const { omissions } = importing;
  const attempt = (kind: string, part: OsiAbout, origin: Origin, translate: () => unknown) => {
    const what = `${kind} ${part.name}`;
    omissions.attempt(what, origin, translate);
    for (const { vendor_name: vendor } of part.custom_extensions) {
      omissions.add(`${vendor} extension of ${what}`, origin, 'It is meant for another product.');
    }
    const { instructions, synonyms = [], examples = [] } = part.ai_context ?? {};
    const isMember = kind !== 'model' && kind !== 'relationship';
    if (examples.length > 0 || (!isMember && (instructions !== undefined || synonyms.length > 0))) {
      const reason =
        'Only the synonyms and instructions of datasets, fields and metrics have a place.';
      omissions.add(`ai_context of ${what}`, origin, reason);
    }
  };
  attempt('model', source, at(), () => undefined);

  const cubes = new Map<string, OsiCube>();
  source.datasets.forEach((dataset, index) => {
    attempt('dataset', dataset, at('datasets', index), () => {
      if (cubes.has(dataset.name.toLowerCase())) giveUp('An earlier dataset has its name.');
      const isQuery = /^[\s(]*(select|with)\s/i.test(dataset.source);
      const from = isQuery
        ? { select: dataset.source.trim() }
        : { table: plainSql(dataset.source) };
      const draft = new Draft(
        importing.cubeName(dataset.name),
        wording(dataset),
        from,
        importing.catalog,
      );
      const cube: OsiCube = { draft, fields: new Map() };
      cubes.set(dataset.name.toLowerCase(), cube);
      for (const { name } of source.metrics) draft.reserve(name);
      dataset.fields.forEach((field, position) => {
        attempt('field', field, at('datasets', index, 'fields', position), () =>
          addField(field, dataset, cube),
        );
      });
      for (const key of dataset.primary_key) draft.markKey(columnOf(key, cube));
      const [time, ...moreTimes] = draft.dimensions.filter(({ type }) => type === 'time');
      draft.timeDimension = moreTimes.length === 0 ? time?.path : undefined;
    });
  });
  source.relationships.forEach((relationship, index) => {
    attempt('relationship', relationship, at('relationships', index), () =>
      addJoin(relationship, cubes),
    );
  });
  const drafts = [...cubes.values()].map(({ draft }) => draft);
  for (const draft of drafts.filter(({ dimensions }) =>
    dimensions.every((d) => d.type !== 'time'),
  )) {
    const [calendar, ...more] = draft.joins.filter(({ to }) =>
      /(^|_)(dates?|calendar)(_|$)/.test(to),
    );
    if (more.length === 0)
      draft.timeDimension = drafts.find(({ name }) => name === calendar?.to)?.timeDimension;
  }
  const model = { cubes: drafts.map((draft) => draft.finish()) };
  source.metrics.forEach((metric, index) => {
    attempt('metric', metric, at('metrics', index), () => {
      if (source.metrics.some((other) => other !== metric && other.name === metric.name)) {
        giveUp('Another metric has its name.');
      }
      addFormula(wording(metric), osiFormula(ansiSql(metric), { cubes, model }), () => undefined);
    });
  });
  return drafts;
}
