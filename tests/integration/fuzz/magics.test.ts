import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findCommand, optionsOf } from '../../../kernel-lib/src/kernel/magics/commands.js';
import { readArguments, toInput } from '../../../kernel-lib/src/kernel/magics/read-arguments.js';
import { checkMagic } from '../../../kernel-lib/src/kernel/magics/run-magic.js';
import { splitCell } from '../../../kernel-lib/src/kernel/magics/split-cell.js';
import { describeOperations } from '../../../kernel-lib/src/session/index.js';
import { fuzz, mutated, oneOf, promptly, pumped, shaped } from './fuzz.js';

const COMMANDS = describeOperations().filter(({ commOnly }) => !commOnly);
const NAMES = COMMANDS.map(({ name }) => name);

function readCell(cell) {
  const parts = splitCell(cell, NAMES);
  const edges = [0, ...parts.flatMap(({ start, end }) => [start, end]), cell.length];
  expect(edges.every((edge, at) => edge >= (edges[at - 1] ?? 0))).toBe(true);
  return parts
    .filter(({ kind }) => kind === 'magic')
    .map((magic) => {
      checkMagic(magic, cell, COMMANDS);
      const command = findCommand(COMMANDS, magic.name);
      return [magic.name, toInput(command, readArguments(command, magic), {})];
    });
}

/** Whole statements, full of what looks like a magic, a quote or a bracket. */
const statement = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    oneOf('n', '1.5', '"%sql `"', "'it\\'s ('", "/[/`'(]/g", '/\\/*"/', 'é', 'n.in', 'n!', 'n++'),
    shaped`${tie('value')} ${oneOf('/', '%', '\n% ', '+', '<', '/* `\n%tables */ -')} ${tie('value')}`,
    shaped`f(${tie('value')})`,
    shaped`[${tie('value')}, // '(\n${tie('value')}]`,
    shaped`\`a\n%sql \\\` \${${tie('value')}}\n%%ask '\``,
    shaped`(() => { return ${tie('value')} })`,
  ),
  statement: fc.oneof(
    shaped`const x = ${tie('value')};`,
    shaped`f(${tie('value')})`,
    shaped`if (n) { f(${tie('value')}) }`,
    shaped`if (n) ${oneOf('/`/', "/'/")}.test(s);`,
    oneOf('', '// it’s `', '/* (\n%sql 1\n*/'),
  ),
})).statement;

/** A magic's line, and the input that it stands for. */
const magic = oneOf(...COMMANDS).chain((command) => {
  const { key, form } = command.argument;
  const values = {
    boolean: fc.constant(['', true]),
    number: oneOf([' 5', 5], ['=1_000', 1000], [' 2.5', 2.5]),
    string: oneOf([' a', 'a'], ['="a b"', 'a b'], [` 'é "x"'`, 'é "x"'], ['=a=b', 'a=b']),
  };
  const text =
    form === 'words'
      ? oneOf([`O'Brien.csv "a b" C:\\x`, ["O'Brien.csv", 'a b', 'C:\\x']], ['a\\ b', ['a b']])
      : oneOf("what's `this (", 'SELECT $1 % 2 -- /*', '${x} "').map((typed) => [typed, typed]);
  const options = fc
    .shuffledSubarray([...command.options])
    .chain((some) => fc.tuple(...some.map((it) => fc.tuple(fc.constant(it), values[it.type]))));
  return fc.tuple(oneOf('', '  ', 'r = '), options, text).map(([lead, given, [typed, value]]) => ({
    line: `${lead}%${command.name}${given.map(([it, [written]]) => ` ${it.flag}${written}`).join('')} ${typed}`,
    read: [
      command.name,
      { ...Object.fromEntries(given.map(([it, [, read]]) => [it.key, read])), [key]: value },
    ],
  }));
});

const lines = fc.array(
  fc.oneof(
    magic,
    statement.map((line) => ({ line })),
  ),
  { maxLength: 5 },
);
const cells = fc.oneof(
  lines.map((all) => all.map(({ line }) => line).join('\n')),
  shaped`%%${oneOf('sql', 'ask')} --into r\n${statement}`,
);
const WORDS = [
  ...COMMANDS.flatMap(optionsOf).map(({ flag }) => flag),
  '%',
  '%%',
  '\\\n',
  '${',
  '$DB',
  '/*',
  '\r\n',
];

function expectReadOrRefused(cell) {
  try {
    readCell(cell);
  } catch (error) {
    if (error.name !== 'UsageError') throw error;
    expect(error.message).toMatch(/\w[^]*\. [^]*\w/);
  }
}

test('a cell gives exactly the magics that it was written with', () =>
  fuzz(fc.tuple(lines, oneOf('\n', '\r\n')), 150, ([all, end]) => {
    const cell = all.map(({ line }) => line).join(end);
    expect(readCell(cell)).toEqual(all.flatMap(({ read }) => (read ? [read] : [])));
  }));

test('a damaged cell is read, or refused with a cause and a remedy', () =>
  fuzz(mutated(cells, WORDS), 200, expectReadOrRefused));

test('a long cell is read promptly', () =>
  fuzz(pumped(mutated(cells, WORDS), 300_000), 5, (cell) =>
    promptly(() => expectReadOrRefused(cell)),
  ));
