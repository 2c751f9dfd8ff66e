import type { SentPayload } from '../answer.js';
import { isQuestion, rowsShownNote, sentLabel, sqlTitle, textOf } from './captions.js';
import { chartFigure, sqlBlock, type Picturer } from './card-figure.js';
import { header } from './card-header.js';
import { linkList } from './card-links.js';
import { figuresBlock, planList, termList } from './card-plan.js';
import { headline, resultTable } from './card-table.js';
import { noticeList, paragraph, prose } from './card-text.js';
import { chartHeight } from './chart.js';
import { html, type Html } from './html.js';
import type { Output, ShownAnswer, Step } from './output.js';

/** A section of the card. A live card replaces only the sections whose markup has changed. */
export interface CardPart {
  readonly name: string;
  readonly content: Html;
}

type Sections = Record<string, Html | false | undefined>;

interface CardForm {
  readonly picture?: Picturer;
  /** Set where a script handles the card: its buttons are drawn, and this in place of the table. */
  readonly live?: { readonly table: Html | undefined };
}

export function cardParts(output: Output, form: CardForm = {}): CardPart[] {
  const chart =
    output.kind !== 'progress' && output.chart && chartFigure(output.chart, form.picture);
  const sections: Sections =
    output.kind === 'answer'
      ? answerSections(output.answer, chart, output.chart ? chartHeight(output.chart) : 0, form)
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
  { live, picture }: CardForm,
): Sections {
  const text = textOf(answer);
  const { reading = [], choices = [], sent = [], sql, withheldSql } = answer;
  const figures = headline(answer);
  const rows = live ? '' : rowsShownNote(answer);
  const choice = (text: string, at: number) =>
    live
      ? html`<button type="button" data-action="ask" value="${at}">${prose(text)}</button>`
      : prose(text);
  const plan = planList(answer, picture);
  const isPlanFirst = answer.steps?.some(isQuestion) ?? false;
  return {
    header: header(answer, live !== undefined),
    headline: figures,
    text:
      text !== '' && paragraph(text, { quotesData: sql !== null || answer.links !== undefined }),
    links: linkList(answer.links),
    notices: noticeList(answer),
    reading: termList(reading, 'Read as'),
    plan: isPlanFirst && plan,
    chart,
    table: !figures && (live ? live.table : resultTable(answer, height)),
    rows: rows !== '' && html`<p class="ab-note">${rows}</p>`,
    choices:
      choices.length > 0 &&
      html`<ul class="ab-choices">
        ${choices.map((text, at) => html`<li dir="auto">${choice(text, at)}</li>`)}
      </ul>`,
    figures: figuresBlock(answer),
    workings: !isPlanFirst && plan,
    sql: sql !== null && sqlBlock(sqlTitle(answer), sql, answer),
    withheld: withheldSql !== undefined && sqlBlock('SQL whose rows were withheld', withheldSql),
    sent: sent.length > 0 && html`${sent.map(sentBlock)}`,
  };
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
