import { expect, test } from 'vitest';
import { askbook } from '../../support/command-line.js';
import { scratchFolder } from '../../support/scratch-folder.js';

const TEXT = 'Empfänger;Betrag\nBäckerei Müller;3,50\nGetränke für das Büro;12,00\n';

// The bundle gives a CommonJS package other exports than the test runner does.
test.each([
  ['Windows-1252', Buffer.from(TEXT, 'latin1')],
  ['UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
])('the built command reads %s', async (_, bytes) => {
  const cwd = scratchFolder({ 't.csv': bytes });
  const { json } = await askbook(['sql', 'FROM t', '--db', 't.csv', '--json'], { cwd });
  expect(json().rows.flat()).toEqual(['Bäckerei Müller', 3.5, 'Getränke für das Büro', 12]);
});
