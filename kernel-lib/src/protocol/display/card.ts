import type { SentPayload } from '../answer.js';
import { limitNote, rowsShownNote, sentLabel, textOf } from './captions.js';
import { header } from './card-header.js';
import { linkList } from './card-links.js';
import { headline, resultTable } from './card-table.js';
import { noticeList, paragraph, prose } from './card-text.js';
import { chartHeight, describeChart, type Chart } from './chart.js';
import { html, type Html } from './html.js';
import type { Output, ShownAnswer, Step } from './output.js';
import { sqlTokens } from './sql-tokens.js';

/** A section of the card. A live card replaces only the sections whose markup has changed. */
export interface CardPart {
  readonly name: string;
  readonly content: Html;
}

type Sections = Record<string, Html | false | undefined>;

export interface CardForm {
  /** Stands in for the chart; without it, the chart gets an empty frame to be drawn in. */
  readonly picture?: Html | undefined;
  /** Set where a script handles the card: its buttons are drawn, and this in place of the table. */
  readonly live?: { readonly table: Html | undefined };
}

export function cardParts(output: Output, { picture, live }: CardForm = {}): CardPart[] {
  const chart = output.kind !== 'progress' && output.chart && chartFigure(output.chart, picture);
  const sections: Sections =
    output.kind === 'answer'
      ? answerSections(output.answer, chart, output.chart ? chartHeight(output.chart) : 0, live)
      : { chart, steps: output.kind === 'progress' && stepList(output.steps) };
  return Object.entries(sections).flatMap(([name, content]) =>
    content ? [{ name, content: html`<div data-part="${name}">${content}</div>` }] : [],
  );
}

export function cardHtml(parts: readonly CardPart[]): Html {
  // The two `ignore` classes keep MathJax from reading "$5 and $6" as a formula.
  const content = parts.map((part) => part.content);
  return html`<div class="ab-card tex2jax_ignore mathjax_ignore">${content}</div>`;
}

function answerSections(
  answer: ShownAnswer,
  chart: Html | false | undefined,
  height: number,
  live: CardForm['live'],
): Sections {
  const text = textOf(answer);
  const { reading = [], choices = [], sent = [], sql, withheldSql } = answer;
  const figures = headline(answer);
  const rows = live ? '' : rowsShownNote(answer);
  const choice = (text: string, at: number) =>
    live
      ? html`<button type="button" data-action="ask" value="${at}">${prose(text)}</button>`
      : prose(text);
  const terms = reading.map(({ label, value }) => {
    return html`<div>
      <dt>${prose(label)}</dt>
      <dd>${prose(value)}</dd>
    </div>`;
  });
  return {
    header: header(answer, live !== undefined),
    headline: figures,
    text:
      text !== '' && paragraph(text, { quotesData: sql !== null || answer.links !== undefined }),
    links: linkList(answer.links),
    notices: noticeList(answer),
    reading: terms.length > 0 && html`<dl class="ab-reading" aria-label="Read as">${terms}</dl>`,
    chart,
    table: !figures && (live ? live.table : resultTable(answer, height)),
    rows: rows !== '' && html`<p class="ab-note">${rows}</p>`,
    choices:
      choices.length > 0 &&
      html`<ul class="ab-choices">
        ${choices.map((text, at) => html`<li dir="auto">${choice(text, at)}</li>`)}
      </ul>`,
    sql: sql !== null && sqlBlock('SQL', sql, answer),
    withheld: withheldSql !== undefined && sqlBlock('SQL whose rows were withheld', withheldSql),
    sent: sent.length > 0 && html`${sent.map(sentBlock)}`,
  };
}

function chartFigure(chart: Chart, picture?: Html): Html {
  const frame = html`<div
    class="ab-chart"
    role="figure"
    aria-label="${describeChart(chart)}"
    style="height:${chartHeight(chart)}px"
  ></div>`;
  const title = chart.title !== undefined && html`<p class="ab-title">${prose(chart.title)}</p>`;
  const notes =
    chart.notes.length > 0 && html`<p class="ab-note">${prose(chart.notes.join(' '))}</p>`;
  return html`${title}${picture ?? frame}${notes}`;
}

function sqlBlock(title: string, sql: string, answer?: ShownAnswer): Html {
  const note = answer ? limitNote(answer) : '';
  const limit = note && String((answer?.rowCap ?? 0) + 1);
  const code = sqlTokens(prose(sql)).map(({ kind, text }) => {
    if (kind === 'number' && text === limit)
      return html`<abbr class="ab-sql-number" title="${note}">${text}</abbr>`;
    return kind === 'plain' ? text : html`<span class="ab-sql-${kind}">${text}</span>`;
  });
  return html`<details class="ab-sql" open="">
    <summary>${title}</summary>
    <pre><code>${code}</code></pre>
    ${note && answer?.truncated && html`<p class="ab-note">${note}</p>`}
  </details>`;
}

function sentBlock(payload: SentPayload): Html {
  return html`<details class="ab-sent">
    <summary>${prose(sentLabel(payload))}</summary>
    <pre>${prose(payload.text)}</pre>
  </details>`;
}

function stepList(steps: readonly Step[]): Html {
  const items = steps.map(({ label, detail }) => {
    return html`<li>${prose(label)}${detail && html`<pre>${prose(detail)}</pre>`}</li>`;
  });
  return html`<ol class="ab-steps" role="status">
    ${items}
  </ol>`;
}
