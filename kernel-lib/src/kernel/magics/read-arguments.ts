import { usageError } from '../cell/errors.js';
import { INTO, optionsOf, type Command, type Option } from './commands.js';
import { exampleOf } from './help.js';
import type { MagicPart } from './split-cell.js';

interface Arguments {
  readonly options: ReadonlyMap<Option, string | undefined>;
  readonly text: string;
}

// Options stay on the magic's own line: below it, `--` starts an SQL comment.
const FLAG = /^[ \t]+(--[a-z][a-z-]*)(?=[=\s]|$)/;
const VALUE = /^(?:=|[ \t]+)(?:"([^"\n]*)"|'([^'\n]*)'|(\S+))/;
// Only a quote that starts a word quotes, so that O'Brien.csv and C:\data need no escaping.
const WORD = /"([^"]*)"(?=\s|$)|'([^']*)'(?=\s|$)|((?:\\ |\S)+)/g;
const NEXT_WORD = new RegExp(String.raw`^[ \t]*(?:${WORD.source})`);

/** Takes the known options out of a magic's text. The rest stays as typed. */
export function readArguments(command: Command, magic: MagicPart): Arguments {
  const options = new Map<Option, string | undefined>();
  let text = magic.wholeCell ? magic.text : magic.text.replace(/\\\r?\n/g, '\n');
  // In SQL, a later `--` starts a comment.
  const optionsMayFollow = command.argument.key !== 'sql';
  let passed = '';
  for (;;) {
    const flag = FLAG.exec(text);
    const typed = flag?.[1];
    const option = flag && optionsOf(command).find((each) => each.flag === typed);
    if (!option) {
      const word = optionsMayFollow ? NEXT_WORD.exec(text)?.[0] : undefined;
      if (word === undefined) return { options, text: (passed + text).trim() };
      passed += word;
      text = text.slice(word.length);
      continue;
    }
    // Keeping only the last --where would drop a condition.
    if (options.has(option))
      throw usageError(`${typed ?? ''} is given twice.`, `${option.summary}.`);
    text = text.slice(flag[0].length);
    const value = option.type === 'boolean' ? null : VALUE.exec(text);
    options.set(option, value?.[1] ?? value?.[2] ?? value?.[3]);
    text = text.slice(value?.[0].length);
  }
}

/** The input of the session's operation. */
export function toInput(
  command: Command,
  { options, text }: Arguments,
  env: NodeJS.ProcessEnv,
): Record<string, unknown> {
  const { key, form, required } = command.argument;
  const input: Record<string, unknown> = {};
  for (const [option, typed] of options) {
    const value = toValue(option, typed);
    if (option !== INTO) input[option.key] = value;
  }
  if (text) return { ...input, [key]: form === 'words' ? splitWords(command, text, env) : text };
  if (!required) return input;
  throw usageError(
    `%${command.name} has no ${key} after it.`,
    `${command.queries ? `For several lines, start with %%${command.name}. ` : ''}For example: ${exampleOf(command)}`,
  );
}

function toValue(option: Option, typed: string | undefined): string | number | boolean {
  if (option.type === 'boolean') return true;
  if (option.type === 'string' && typed) return typed;
  if (typed && /^\d+([_,]\d{3})*(\.\d+)?$/.test(typed)) return Number(typed.replace(/[_,]/g, ''));
  const wanted = option.type === 'number' ? 'a number' : 'a value';
  throw usageError(`${option.flag} must be followed by ${wanted}.`, `${option.summary}.`);
}

function splitWords(command: Command, text: string, env: NodeJS.ProcessEnv): string[] {
  return [...text.matchAll(WORD)].map(([, double, single, bare = '']) => {
    if (/^--[a-z]/.test(bare)) {
      throw usageError(
        `${bare.replace(/=.*/, '')} is not an option here.`,
        `%help ${command.name} lists the options, which go on the magic's own line.`,
      );
    }
    const word = double ?? single ?? bare.replaceAll('\\ ', ' ');
    const variable = single === undefined ? /^\$\{?([A-Za-z_]\w*)\}?$/.exec(word)?.[1] : undefined;
    if (variable === undefined) return word;
    const value = env[variable];
    if (value) return value;
    throw usageError(
      `The environment variable ${variable} is not set.`,
      'Set it before you start JupyterLab.',
    );
  });
}
