import { basename } from 'node:path';
import { exampleFiles } from '../kernel-lib/setup/examples.js';

/**
 * The notebooks that the launcher offers, without their outputs, and the files of the example
 * projects that they open.
 * @param {string} root the package's folder
 */
export function readTemplates(root) {
  const files = exampleFiles(root);
  const isNotebook = ({ path }) => path.endsWith('.ipynb');
  return {
    templates: files.filter(isNotebook).map(template),
    projects: files.filter((file) => !isNotebook(file)),
  };
}

function template({ path, text }) {
  const notebook = JSON.parse(text);
  const cells = notebook.cells.map((cell) => ({
    ...cell,
    source: [cell.source].flat().join(''),
    ...(cell.cell_type === 'code' && { outputs: [], execution_count: null }),
  }));
  const heading = cells.find((cell) => cell.cell_type === 'markdown')?.source;
  const title = /^# +(.+)/.exec(heading ?? '')?.[1] ?? basename(path, '.ipynb');
  return { file: basename(path), title, text: JSON.stringify({ ...notebook, cells }) };
}
