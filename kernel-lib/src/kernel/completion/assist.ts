import { redactSecrets } from '../../protocol/index.js';
import type { Session } from '../../session/index.js';
import { HELP, optionsOf, type Command } from '../magics/commands.js';
import { helpText } from '../magics/help.js';
import { endsValue, scanCode } from '../magics/scan-code.js';
import type { MagicPart } from '../magics/split-cell.js';
import type { Notebook } from '../notebook.js';
import type { Content } from '../wire/message.js';
import { completePath } from './paths.js';
import { completeName, tableAt, type Completion } from './sql-names.js';

/** The stretch of a cell that the cursor is in. `text` starts at `offset` in the cell. */
type Place = { readonly text: string; readonly offset: number } & (
  | { readonly kind: 'magic'; readonly magic: MagicPart }
  | { readonly kind: 'sql' }
  | { readonly kind: 'code' }
);

function locate(notebook: Notebook, code: string, cursor: number): Place {
  const part = notebook.split(code).find(({ start, end }) => start <= cursor && cursor <= end);
  if (part?.kind === 'magic') {
    return { kind: 'magic', magic: part, text: part.text, offset: part.end - part.text.length };
  }
  const [offset, end] = [part?.start ?? cursor, part?.end ?? cursor];
  const inside = scanCode(code.slice(0, cursor), undefined, offset).open.at(-1);
  if (inside?.token === '`' && inside.tag === 'sql') {
    const text = code.slice(inside.at + 1, cursor) + code.slice(cursor, end).replace(/`[^]*/, '');
    return { kind: 'sql', text, offset: inside.at + 1 };
  }
  return { kind: 'code', text: code.slice(offset, end), offset };
}

export async function complete(
  notebook: Notebook,
  session: Session,
  code: string,
  cursor: number,
): Promise<Completion> {
  const place = locate(notebook, code, cursor);
  const at = cursor - place.offset;
  let found: Completion;
  if (place.kind === 'code')
    found = (await notebook.typescript()).compiler.complete(place.text, at);
  else if (place.kind === 'sql') found = completeName(await session.names(), place.text, at);
  else found = await completeMagic(notebook.operations.commands, session, place.magic, at);
  return { ...found, start: found.start + place.offset, end: found.end + place.offset };
}

/** Offsets count from the end of the magic's name. */
async function completeMagic(
  commands: readonly Command[],
  session: Session,
  { name, text, wholeCell }: MagicPart,
  at: number,
): Promise<Completion> {
  const among = (words: readonly string[], typed: string, end = at) => ({
    matches: words.filter((word) => word.startsWith(typed)),
    start: end - typed.length,
    end,
  });
  if (at <= 0) {
    const signs = wholeCell ? '%%' : '%';
    const offered = commands.filter(({ queries }) => queries || !wholeCell);
    const magics = offered.map((command) => signs + command.name);
    return at < -name.length - signs.length ? among([], '') : among(magics, signs + name, 0);
  }
  const command = commands.find((each) => each.name === name);
  if (!command) return among([], '');
  const before = text.slice(0, at);
  const flag = /^(?: +--\S+(?: +[^\s-]\S*)?)* +(-[\w-]*)$/.exec(before)?.[1];
  if (flag)
    return among(
      optionsOf(command).map((option) => option.flag),
      flag,
    );
  if (command === HELP)
    return among(
      commands.map((each) => each.name),
      before.trimStart(),
    );
  if (command.argument.form === 'words') return completePath(text, at);
  if (!command.queries && !['table', 'pattern'].includes(command.argument.key))
    return among([], '');
  return completeName(await session.names(), text, at, !command.queries);
}

/** Empty when there is nothing to say. */
export async function inspect(
  notebook: Notebook,
  session: Session,
  code: string,
  cursor: number,
): Promise<string> {
  const place = locate(notebook, code, cursor);
  const at = cursor - place.offset;
  if (place.kind === 'code') {
    return (
      place.text && redactSecrets((await notebook.typescript()).compiler.inspect(place.text, at))
    );
  }
  const table = tableAt(await session.names(), place.text, at);
  if (table) return [table.table, ...table.columns].join('\n  ');
  const name = place.kind === 'magic' ? place.magic.name : 'sql';
  const command = notebook.operations.commands.find((each) => each.name === name);
  return command ? helpText(command) : '';
}

/** Tells a console whether Enter should run the code or add a line. */
export function isComplete(notebook: Notebook, code: string): Content {
  const part = notebook.split(code).at(-1);
  if (!part) return { status: 'complete' };
  if (part.kind === 'magic') {
    const goesOn = part.wholeCell ? !/\n\s*\n\s*$/.test(code) : code.endsWith('\\');
    return goesOn ? { status: 'incomplete', indent: '' } : { status: 'complete' };
  }
  const { open, last, broken } = part.scan;
  if (broken) return { status: 'invalid' };
  if (open.length === 0 && (endsValue(last) || /^[;!]$/.test(last))) return { status: 'complete' };
  return { status: 'incomplete', indent: '  '.repeat(open.length) };
}
