import {
  CARD_STYLE,
  cardHtml,
  cardParts,
  chartNotes,
  describeChart,
  isQuestion,
  OUTPUT_MIME,
  OUTPUT_VERSION as version,
  showControls,
  type Answer,
  type AnswerStep,
  type MimeBundle,
  type Output,
  type Step,
  type Table,
} from '../protocol/index.js';
import { shownToText } from './answer-text.js';
import { chooseChart } from './chart/choose-chart.js';
import { plotChart } from './chart/plot-chart.js';
import type { PlotOptions } from './chart/plot-options.js';
import { chartPicture } from './picture/chart-picture.js';
import { showAnswer, type Bounds } from './shown-answer.js';

const CARD: Bounds = { rows: 100, characters: 30_000 };
const TEXT: Bounds = { rows: 20, characters: 10_000 };
/** Lists of tables and columns have no variable behind them from which to get the rest. */
const LISTING: Bounds = { rows: 500, characters: 100_000 };
/** No query gives an analysis's rows again, so its download is made from these. */
const WORKED_OUT: Bounds = { rows: 2000, characters: 200_000 };

export function renderAnswer(answer: Answer, options: { readonly chart: boolean }): MimeBundle {
  const [card, text] = answer.sql === null ? [LISTING, LISTING] : [CARD, TEXT];
  const chart = answer.chart ?? (options.chart ? chooseChart(answer, answer.question) : undefined);
  const charted = { ...answer, steps: answer.steps?.map((step) => withChart(step, answer)) };
  const output = (bounds: Bounds): Output => {
    return {
      version,
      kind: 'answer',
      answer: showAnswer(charted, bounds),
      ...(chart && { chart }),
    };
  };
  const shown = bundle(output(card), shownToText(showAnswer(answer, text)));
  const isWorkedOut = answer.steps !== undefined && answer.origin === undefined;
  return isWorkedOut ? { ...shown, [OUTPUT_MIME]: output(WORKED_OUT) } : shown;
}

function withChart(step: AnswerStep, answer: Answer): AnswerStep {
  const isWhole = step.rows.length === step.rowCount;
  if (step.chart || step.rows === answer.rows || !isQuestion(step) || !isWhole) return step;
  return { ...step, chart: chooseChart(step, step.label) };
}

/** The last step is the one under way. */
export function renderProgress(steps: readonly Step[]): MimeBundle {
  const lines = steps.map(({ label, detail }) => (detail ? `${label}: ${detail}` : label));
  const shown = steps.map(({ label, detail }) => ({ label, detail }));
  return bundle({ version, kind: 'progress', steps: shown }, lines.join('\n'));
}

export function renderPlot(table: Table, options: PlotOptions = {}): MimeBundle {
  const chart = plotChart(table, options);
  const lines = [chart.title, describeChart(chart), ...chartNotes(chart)];
  return bundle({ version, kind: 'plot', chart }, lines.filter(Boolean).join('\n'));
}

function bundle(output: Output, text: string): MimeBundle {
  const parts = cardParts(output, { picture: chartPicture });
  return {
    [OUTPUT_MIME]: output,
    'text/html': `<style>${CARD_STYLE}</style>${cardHtml(parts).markup}`,
    'text/plain': showControls(text, true),
  };
}
