import { noticesOf } from './captions.js';
import { codeSpans } from './code-spans.js';
import { html, type Html } from './html.js';
import type { ShownAnswer } from './output.js';
import { showControls } from './plain-text.js';

export function prose(text: string): string {
  return showControls(text, true);
}

/** Text laid out in columns, as help and a database's error pointer are, needs a fixed pitch. */
export function paragraph(text: string, { quotesData }: { quotesData: boolean }): Html {
  if (/\S {2,}\S.*\n|\n.*\S {2,}\S|\n *\^/.test(text))
    return html`<pre class="ab-text">${prose(text)}</pre>`;
  const lines = prose(text).split('\n');
  return html`<p class="ab-text" dir="auto">
    ${lines.map((line, at) => [at > 0 && html`<br />`, quotesData ? line : withCode(line)])}
  </p>`;
}

/** The warnings, and then, quietly, what is routine. */
export function noticeList(answer: ShownAnswer): Html | undefined {
  const notices = noticesOf(answer);
  if (notices.length === 0) return undefined;
  const isRoutine = (notice: string) => answer.routineNotices?.includes(notice) ?? false;
  const line = (look: string) => (notice: string) =>
    html`<p class="${look}" dir="auto">${withCode(prose(notice))}</p>`;
  const warnings = notices.filter((notice) => !isRoutine(notice)).map(line('ab-notice'));
  return html`${warnings}${notices.filter(isRoutine).map(line('ab-note'))}`;
}

function withCode(message: string) {
  return codeSpans(message).map(({ text, isCode }) =>
    isCode ? html`<code class="ab-code">${text}</code>` : text,
  );
}
