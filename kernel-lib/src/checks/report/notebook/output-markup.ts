import { stripVTControlCharacters } from 'node:util';
import { Marked } from 'marked';
import { z } from 'zod';
import { html, OUTPUT_MIME } from '../../../protocol/index.js';
import { multiline, type CellOutput, type NotebookCell } from './read-notebook.js';

type Bundle = CellOutput['data'];

const IMAGES = ['image/png', 'image/jpeg', 'image/gif', 'image/svg+xml'];
/** Shows nothing, and so is counted among what was left out. */
const NEEDS_SCRIPT = '<div></div>';
const answerSchema = z.object({ answer: z.object({ question: z.string().trim().min(1) }) });
const textOf = (data: Bundle, type: string) => multiline.safeParse(data[type]).data;

/** Markup as the notebook has it, and not yet safe to show. Empty for what is no result. */
export function outputMarkup(output: CellOutput, redact: (text: string) => string): string {
  const { output_type: kind, data } = output;
  const plain = (text: string, look = 'ab-output') =>
    text.trim() &&
    html`<pre class="${look}">${redact(stripVTControlCharacters(text))}</pre>`.markup;
  if (kind === 'stream') return plain(output.text);
  // Its traceback would show the code.
  if (kind === 'error') return plain(`${output.ename}: ${output.evalue}`, 'ab-error');
  if ((data[OUTPUT_MIME] as { kind?: unknown } | undefined)?.kind === 'progress') return '';
  const [page, markdown, image] = [
    textOf(data, 'text/html'),
    textOf(data, 'text/markdown'),
    imageSource(data),
  ];
  // A page that draws itself by script shows nothing without it.
  if (page !== undefined && !(image !== undefined && /<script/i.test(page))) return page;
  if (image !== undefined) return html`<img src="${image}" alt="Chart" />`.markup;
  if (markdown !== undefined) return markdownMarkup(redact(markdown));
  const text = textOf(data, 'text/plain');
  return text === undefined ? NEEDS_SCRIPT : plain(text);
}

/** What was asked, if the output is the answer to a question. */
export function questionOf({ data }: CellOutput): string | undefined {
  return answerSchema.safeParse(data[OUTPUT_MIME]).data?.answer.question;
}

export function markdownMarkup(text: string, attachments: NotebookCell['attachments'] = {}) {
  const attached = new Map<string, string | undefined>(
    Object.entries(attachments).flatMap(([name, data]) =>
      [name, encodeURI(name)].map((each) => [`attachment:${each}`, imageSource(data)] as const),
    ),
  );
  return new Marked({
    walkTokens(token) {
      if (token.type === 'image')
        token.href = attached.get(token.href as string) ?? (token.href as string);
    },
  }).parse(text, { async: false });
}

function imageSource(data: Bundle): string | undefined {
  const type = IMAGES.find((each) => textOf(data, each) !== undefined);
  if (type === undefined) return undefined;
  const content = textOf(data, type) ?? '';
  const encoded = type === 'image/svg+xml' ? Buffer.from(content).toString('base64') : content;
  return `data:${type};base64,${encoded.replace(/\s/g, '')}`;
}
