import { basename } from 'node:path';
import { CARD_STYLE, html, redactSecrets } from '../../../protocol/index.js';
import { CleanMarkup, type Templates } from '../templates.js';
import { cleanMarkup } from './clean-markup.js';
import { markdownMarkup, outputMarkup, questionOf } from './output-markup.js';
import { readNotebook, type NotebookCell } from './read-notebook.js';

interface NotebookOptions {
  readonly templates: Templates;
  readonly showsCode: boolean;
  /** The values of its passwords, keys and tokens are kept out of the page. */
  readonly env: NodeJS.ProcessEnv;
}

// The inliner splits `:is(a, b)` at its comma, and would style the prose as a card.
const CARD_SHEET = `<style data-css-inline="ignore">${CARD_STYLE}</style>`;
const SECRET_NAME = /PASSWORD|SECRET|TOKEN|API_?KEY|_PASS$/i;
const ONLY_CONNECTS = /^\s*(%connect\b.*|await connect\(.*\);?)\s*$/;
const SHOWS_SOMETHING = /<img|>[^<]*[^\s<]|^\s*[^\s<]/;

/** A notebook as one page that runs nothing and fetches nothing, and what it had to leave out. */
export async function notebookPage(file: string, { templates, showsCode, env }: NotebookOptions) {
  const cells = (await readNotebook(file)).filter((cell) => !isTagged(cell, 'remove-cell'));
  const redact = redactor(env);
  const lost = { images: 0, outputs: 0 };
  const clean = (markup: string) =>
    cleanMarkup(markup, { redact, onLostImage: () => lost.images++ });

  const blocks = cells.flatMap((cell) => {
    if (cell.cell_type === 'markdown')
      return [
        { kind: 'prose', content: clean(markdownMarkup(redact(cell.source), cell.attachments)) },
      ];
    if (cell.cell_type !== 'code') return [];
    // What connecting prints is about the server, not for the report's reader.
    const isSilent = isTagged(cell, 'remove-output') || ONLY_CONNECTS.test(cell.source);
    const hidesInput = isTagged(cell, 'remove-input');
    const outputs = (isSilent ? [] : cell.outputs).flatMap((output) => {
      const markup = outputMarkup(output, redact);
      const content = clean(markup);
      // Without the code, nothing else would say what an answer is to.
      const question = showsCode || hidesInput ? undefined : questionOf(output);
      const asked = question
        ? [{ kind: 'question', content: clean(html`<h3>${redact(question)}</h3>`.markup) }]
        : [];
      if (SHOWS_SOMETHING.test(content.markup)) return [...asked, { kind: 'output', content }];
      if (markup) lost.outputs++;
      return [];
    });
    if (!showsCode || hidesInput || !cell.source.trim()) return outputs;
    const code = new CleanMarkup(html`<pre>${redact(cell.source)}</pre>`.markup);
    return [{ kind: 'code', content: code }, ...outputs];
  });

  const heading = cells.find(({ cell_type: type }) => type === 'markdown')?.source ?? '';
  const title = redact(/^# +(.+)/m.exec(heading)?.[1] ?? basename(file, '.ipynb'));
  const code = cells.filter(({ cell_type: type, source }) => type === 'code' && source.trim());
  const unrun = code.filter((cell) => !cell.execution_count && cell.outputs.length === 0).length;
  const notices = [
    unrun > 0 && `Cells that have not been run, and so show nothing: ${unrun}.`,
    lost.outputs > 0 && `Outputs left out because they need a script: ${lost.outputs}.`,
    lost.images > 0 && `Images left out because the notebook only links to them: ${lost.images}.`,
  ].filter((notice) => notice !== false);
  const view = { pageTitle: title, file: basename(file), blocks, notices };
  const page = await templates.page('notebook', {
    ...view,
    cardStyle: new CleanMarkup(CARD_SHEET),
  });
  return { html: page, notices };
}

/** Tools differ on `remove-cell` and `remove_cell`. */
function isTagged({ metadata }: NotebookCell, tag: string): boolean {
  return metadata.tags.some((each) => each.replaceAll('_', '-') === tag);
}

function redactor(env: NodeJS.ProcessEnv): (text: string) => string {
  const secrets = Object.entries(env)
    .flatMap(([name, value = '']) => (SECRET_NAME.test(name) && value.length >= 8 ? [value] : []))
    .flatMap((secret) => [secret, html`${secret}`.markup]);
  return (text) =>
    secrets.reduce((rest, secret) => rest.replaceAll(secret, '***'), redactSecrets(text));
}
