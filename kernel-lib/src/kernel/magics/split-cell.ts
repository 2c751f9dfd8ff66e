import { endsValue, newScan, scanCode, type Scan } from './scan-code.js';

export interface CodePart {
  readonly kind: 'code';
  /** Offsets in the cell. */
  readonly start: number;
  readonly end: number;
  readonly scan: Scan;
}

export interface MagicPart {
  readonly kind: 'magic';
  readonly start: number;
  readonly end: number;
  readonly name: string;
  /** Written with `%%`: its text is the rest of the cell. */
  readonly wholeCell: boolean;
  /** Everything after the name. */
  readonly text: string;
  readonly variable: string | undefined;
  /** It stands inside a block, where it cannot run. */
  readonly nested: boolean;
}

export type Part = CodePart | MagicPart;

const MAGIC =
  /^\s*(?:(?:(?:const|let|var)\s+)?([\p{ID_Continue}$]+)\s*=\s*)?(%%?)([A-Za-z][\w-]*|$)/u;

/** Splits a cell into magics and runs of TypeScript. Runs of nothing but comments are left out. */
export function splitCell(cell: string, names: readonly string[]): Part[] {
  const parts: Part[] = [];
  let [scan, codeStart] = [newScan(), 0];
  const endCode = (end: number) => {
    if (scan.last || scan.open[0]) parts.push({ kind: 'code', start: codeStart, end, scan });
  };
  for (let start = 0, end; start <= cell.length; start = end + 1) {
    end = lineEnd(cell, start);
    const line = cell.slice(start, end);
    const match = MAGIC.exec(line);
    if (match && isMagic(match, scan, names)) {
      const [head, variable, signs, name = ''] = match;
      const wholeCell = signs === '%%';
      while (end < cell.length && (wholeCell || /\\\r?$/.test(cell.slice(end - 2, end)))) {
        end = lineEnd(cell, end + 1);
      }
      const text = cell.slice(start + head.length, end);
      const nested = scan.open.length > 0;
      endCode(start);
      parts.push({ kind: 'magic', start, end, name, wholeCell, text, variable, nested });
      [scan, codeStart] = [newScan(), end + 1];
    } else if (!scan.last && !scan.open[0] && /^\s*(#|--\s)/.test(line)) {
      // A comment as Python or SQL writes it, above a magic.
      codeStart = end + 1;
    } else scan = scanCode(cell.slice(0, end + 1), scan, start);
  }
  endCode(cell.length);
  return parts;
}

function lineEnd(cell: string, from: number): number {
  const end = cell.indexOf('\n', from);
  return end < 0 ? cell.length : end;
}

function isMagic(match: RegExpExecArray, scan: Scan, names: readonly string[]): boolean {
  const [head, variable, signs, name = ''] = match;
  const inside = scan.open.at(-1)?.token;
  if (inside === '`' || inside === '/*') return false;
  if (variable !== undefined || signs === '%%' || !endsValue(scan.last)) return true;
  // The line may go on with the expression above it, as its modulo.
  const rest = match.input.slice(head.length);
  if (/^\s+(?!(as|in|instanceof|satisfies)\b)(--)?[\p{L}\d"']/u.test(rest)) return true;
  return names.includes(name) && (inside ?? '{') === '{' && !/^\s*[;,=<>+)]/.test(rest);
}
