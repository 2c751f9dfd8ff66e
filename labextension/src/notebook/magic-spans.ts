import { sqlTokens } from '../protocol.js';

interface Span {
  readonly from: number;
  readonly to: number;
  readonly kind: string;
}

const MAGIC =
  /^([ \t]*(?:(?:(?:const|let|var) +)?[\p{ID_Continue}$]+ *= *)?)(%%?)([a-z][\w-]*)(?=\s|\??$)/gmu;
const OPTIONS = /^(?:[ \t]+--(?:(?:into|row-cap|project)[ =]+\S+|[a-z][a-z-]*(?=\s|$)))*/;

/** The stretches of a cell that are not TypeScript: magics, their options, questions and SQL. */
export function magicSpans(cell: string): Span[] {
  const spans: Span[] = [];
  let at = 0;
  const take = (kind: string, { length }: string) => {
    if (length > 0) spans.push({ from: at, to: (at += length), kind });
  };
  for (const { index, 1: lead = '', 2: signs = '', 3: name = '' } of cell.matchAll(MAGIC)) {
    if (index < at) continue;
    at = index + lead.length;
    take('magic', signs + name);
    take('option', OPTIONS.exec(cell.slice(at))?.[0] ?? '');
    const rest = cell.slice(at);
    const text = signs === '%%' ? rest : (/^(?:.*\\\n)*.*/.exec(rest)?.[0] ?? '');
    if (name !== 'sql') take('plain', text);
    else for (const token of sqlTokens(text)) take(token.kind, token.text);
  }
  return spans;
}
