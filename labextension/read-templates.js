import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';

/**
 * The notebooks that the launcher offers, without their outputs. A copy may be made in any folder,
 * so it names the example projects by their full path.
 * @param {string} root the package's folder
 */
export function readTemplates(root) {
  const folder = join(root, 'notebooks');
  const examples = join(root, 'semantic').split(sep).join('/');
  const files = readdirSync(folder).filter((file) => /^(?!Untitled).*\.ipynb$/.test(file));
  return files.map((file) => {
    const notebook = JSON.parse(readFileSync(join(folder, file), 'utf8'));
    const cells = notebook.cells.map((cell) => {
      const source = [cell.source].flat().join('');
      if (cell.cell_type !== 'code') return { ...cell, source };
      const moved = source.replace(/(['"]?)\.\.\/semantic(\/[\w./-]*)/g, (_, quote, rest) =>
        quote ? `${quote}${examples}${rest}` : `"${examples}${rest}"`,
      );
      return { ...cell, source: moved, outputs: [], execution_count: null };
    });
    const heading = cells.find((cell) => cell.cell_type === 'markdown')?.source;
    const title = /^# +(.+)/.exec(heading ?? '')?.[1] ?? file.replace(/\.ipynb$/, '');
    return { file, title, content: { ...notebook, cells } };
  });
}
