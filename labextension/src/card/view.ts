import type { Cell, ChartStyle, Output, ShownAnswer, Sort } from '../protocol.js';

/** One stop on a card's trail, and how the reader has arranged it. None of this is saved. */
export interface View {
  readonly crumb: string;
  output: Output;
  style?: ChartStyle | undefined;
  sort?: Sort | undefined;
  page: number;
  /** All the rows up to the row cap, once the kernel has sent them. */
  loaded?: Pick<ShownAnswer, 'rows' | 'rowCount' | 'truncated'>;
  arranged?: {
    readonly source: ShownAnswer['rows'];
    readonly sort: Sort | undefined;
    readonly table: ShownAnswer;
    readonly formatters: readonly ((cell: Cell) => string)[];
  };
}

export function answerOf({ output }: View): ShownAnswer | undefined {
  return output.kind === 'answer' ? output.answer : undefined;
}

/** The question in words. A query by name has its options or its JSON in that place. */
export function questionOf(answer: ShownAnswer | undefined): string | undefined {
  return /^(\{|--)/.test(answer?.question ?? '') ? undefined : answer?.question;
}
