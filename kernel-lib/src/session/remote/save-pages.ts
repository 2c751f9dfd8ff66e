import { basename, resolve } from 'node:path';
import type { Answer } from '../../protocol/index.js';
import { pathFrom, place } from '../files/paths.js';
import { writePage } from '../reporting/write-page.js';

/** Whatever else a server sends is not written: it does not choose this machine's files either. */
const PAGES = new Map([
  ['comparison.html', 'comparison'],
  ['action-plan.html', 'actionPlan'],
  ['mail.eml', 'mail'],
]);

/** Writes the reports that came with an answer, as a local analysis would have. */
export async function savePages({ pages, ...answer }: Answer, cwd: string, out: unknown) {
  const folder = typeof out === 'string' && out ? out : 'askbook-reports';
  const figures = { ...answer.figures };
  const written = [];
  for (const { name, text } of pages ?? []) {
    const key = PAGES.get(name);
    if (key === undefined) continue;
    const file = resolve(cwd, folder, basename(name));
    await writePage(file, text);
    figures[key] = pathFrom(cwd, file);
    written.push(place(cwd, { file }));
  }
  return { ...answer, figures, text: `${answer.text}\nWrote ${written.join(' and ')}.` };
}
