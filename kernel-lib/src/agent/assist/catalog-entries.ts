import pluralize from 'pluralize';
import { sqlTableName } from '../../protocol/index.js';
import { cubeTable, type Named } from '../../semantic/index.js';
import type { Knowledge } from '../context.js';
import { questionAbout } from '../suggestions.js';

/** Metrics, dimensions, tables and columns, each with the start of a question about it. */
export function catalogEntries({ model, catalog, role }: Knowledge) {
  const cubes = model.cubes.filter((cube) => cube.public);
  const shown = <Member extends Named>(members: readonly Member[]) =>
    members.filter((member) => member.public);
  const entry = (
    group: string,
    parent: string,
    name: string,
    detail: string,
    question: string,
  ) => ({
    ...{ group, parent, name, detail, question },
    ...{ description: '', synonyms: '' },
  });
  const words = ({ description = '', synonyms }: Named) => ({
    description,
    synonyms: synonyms.join(', '),
  });

  const metrics = cubes.flatMap((cube) =>
    shown(cube.measures).map((measure) => {
      const { inferred, type } = measure;
      // Every inferred table has a measure called "count".
      const title =
        inferred && type === 'count'
          ? `Number of ${pluralize(cube.title.toLowerCase())}`
          : measure.title;
      const question = `Show ${title.toLowerCase()}`;
      return {
        ...entry('Metrics', '', title, inferred ? 'inferred' : '', question),
        ...words(measure),
      };
    }),
  );
  const dimensions = cubes.flatMap((cube) =>
    shown(cube.dimensions).map((dimension) => ({
      ...entry(
        'Dimensions',
        cube.title,
        dimension.title,
        dimension.personal ? 'personal' : '',
        questionAbout(dimension, cube),
      ),
      ...words(dimension),
    })),
  );
  const cubeOf = new Map(model.cubes.map((cube) => [cubeTable(cube, catalog), cube]));
  const tables = catalog.tables.flatMap((table) => {
    const cube = cubeOf.get(table);
    if (cube?.public === false || role?.may('tables', 'browse') === false) return [];
    const name = sqlTableName(table, catalog);
    const rows = pluralize((cube?.title ?? table.name).toLowerCase());
    const columns = table.columns.flatMap(({ name: column, nativeType, description }) => {
      const dimension = cube?.dimensions.find((each) => each.column === column);
      if (dimension?.public === false) return [];
      const question =
        cube && dimension ? questionAbout(dimension, cube) : `Show ${column} of ${rows}`;
      return {
        ...entry('Tables', name, column, nativeType.toLowerCase(), question),
        description: description ?? dimension?.description ?? '',
      };
    });
    const description = table.description ?? cube?.description ?? '';
    return [
      { ...entry('Tables', '', name, '', `Show number of ${rows}`), description },
      ...columns,
    ];
  });
  return [...metrics, ...dimensions, ...tables];
}
