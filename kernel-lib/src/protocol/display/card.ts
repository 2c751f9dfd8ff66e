import { TRUST_LABELS } from '../answer.js';
import {
  describeRun,
  modelLabel,
  noticesOf,
  rowsShownNote,
  STATUS_LABELS,
  textOf,
} from './captions.js';
import { headline, resultTable } from './card-table.js';
import { chartHeight, describeChart, type Chart } from './chart.js';
import { html, type Html } from './html.js';
import type { Output, ShownAnswer, Step } from './output.js';
import { showControls } from './plain-text.js';
import { sqlTokens } from './sql-tokens.js';

/** A section of the card. A live card replaces only the sections whose markup has changed. */
export interface CardPart {
  readonly name: string;
  readonly content: Html;
}

type Sections = Record<string, Html | false | undefined>;

/** `picture` stands in for the chart; without it, the chart gets an empty frame to be drawn in. */
export function cardParts(output: Output, picture?: Html): CardPart[] {
  const chart = output.kind !== 'progress' && output.chart && chartFigure(output.chart, picture);
  const sections: Sections =
    output.kind === 'answer'
      ? answerSections(output.answer, chart, output.chart ? chartHeight(output.chart) : 0)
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
): Sections {
  const notices = noticesOf(answer);
  const text = textOf(answer);
  const { reading = [], choices = [], sql, withheldSql } = answer;
  const figures = headline(answer);
  const rows = rowsShownNote(answer);
  const terms = reading.map(({ label, value }) => {
    return html`<div>
      <dt>${prose(label)}</dt>
      <dd>${prose(value)}</dd>
    </div>`;
  });
  return {
    header: header(answer),
    headline: figures,
    text: text !== '' && paragraph(text),
    notices:
      notices.length > 0 &&
      html`${notices.map((notice) => html`<p class="ab-notice" dir="auto">${prose(notice)}</p>`)}`,
    reading: terms.length > 0 && html`<dl class="ab-reading" aria-label="Read as">${terms}</dl>`,
    chart,
    table: !figures && resultTable(answer, height),
    rows: rows !== '' && html`<p class="ab-note">${rows}</p>`,
    choices:
      choices.length > 0 &&
      html`<ul class="ab-choices">
        ${choices.map((choice) => html`<li dir="auto">${prose(choice)}</li>`)}
      </ul>`,
    sql: sql !== null && sqlBlock('SQL', sql),
    withheld: withheldSql !== undefined && sqlBlock('SQL whose rows were withheld', withheldSql),
  };
}

function header(answer: ShownAnswer): Html | undefined {
  const { status, trust, model } = answer;
  const ran = answer.sql !== null || answer.question !== undefined || model !== null;
  if (!ran && status === 'answered') return undefined;
  const pills = [
    status !== 'answered' && pill(status, STATUS_LABELS[status]),
    trust !== null && pill(trust, TRUST_LABELS[trust]),
    ran && pill('model', modelLabel(model)),
  ];
  const run = ran && html`<span class="ab-run">${describeRun(answer).join(' · ')}</span>`;
  return html`<div class="ab-header">${pills}${run}</div>`;
}

function pill(kind: string, label: string): Html {
  return html`<span class="ab-pill ab-${kind}">${prose(label)}</span> `;
}

/** Text laid out in columns, as help and a database's error pointer are, needs a fixed pitch. */
function paragraph(text: string): Html {
  if (/\S {2,}\S.*\n|\n.*\S {2,}\S|\n *\^/.test(text))
    return html`<pre class="ab-text">${prose(text)}</pre>`;
  const lines = prose(text).split('\n');
  return html`<p class="ab-text" dir="auto">
    ${lines.map((line, at) => [at > 0 && html`<br />`, line])}
  </p>`;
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

function sqlBlock(title: string, sql: string): Html {
  const code = sqlTokens(prose(sql)).map(({ kind, text }) =>
    kind === 'plain' ? text : html`<span class="ab-sql-${kind}">${text}</span>`,
  );
  return html`<details class="ab-sql" open="">
    <summary>${title}</summary>
    <pre><code>${code}</code></pre>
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

function prose(text: string): string {
  return showControls(text, true);
}
