import { AskbookError, type Catalog } from '../../protocol/index.js';
import { nameSupply } from '../write-names.js';
import { importDbt } from './dbt.js';
import type { Imported } from './index.js';
import { Omissions } from './omissions.js';
import { importOsi } from './osi.js';
import { readDocuments } from './read-documents.js';

const DBT_KEYS = ['semantic_models', 'metrics', 'models', 'saved_queries'];

export async function translate(paths: readonly string[], catalog?: Catalog): Promise<Imported> {
  const documents = await readDocuments(paths);
  const omissions = new Omissions();
  const importing = { omissions, catalog, cubeName: nameSupply('cube') };
  const osi = documents.filter(({ keys }) => keys.includes('semantic_model'));
  const dbt = documents.filter(
    (one) => !osi.includes(one) && one.keys.some((key) => DBT_KEYS.includes(key)),
  );
  for (const { file, keys } of documents.filter(
    (one) => !osi.includes(one) && !dbt.includes(one),
  )) {
    const reason = keys.includes('cubes')
      ? "It is Cube's YAML, which needs no import: copy it into model/."
      : 'It holds neither dbt nor OSI definitions.';
    omissions.add('the file', { file }, reason);
  }
  const drafts = [...importDbt(dbt, importing), ...osi.flatMap((one) => importOsi(one, importing))];
  if (drafts.length > 0) {
    return { model: { cubes: drafts.map((draft) => draft.finish()) }, omissions: omissions.all };
  }
  const [first] = omissions.all;
  const why = first ? ` Left out: ${first.what} (${first.file}). ${first.reason}` : '';
  throw new AskbookError(
    'bad-source',
    `No semantic model could be read from ${paths.join(', ')}.${why}`,
    'Give a dbt project, all of its semantic YAML files or its manifest, or an OSI file.',
  );
}
