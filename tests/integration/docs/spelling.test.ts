// What cannot be run here is parsed, and what the manual names must exist.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseSql } from 'libpg-query';
import { globSync } from 'tinyglobby';
import { describe, expect, test, vi } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { findCommand, HELP } from '../../../kernel-lib/src/kernel/magics/commands.js';
import { readArguments, toInput } from '../../../kernel-lib/src/kernel/magics/read-arguments.js';
import { splitCell } from '../../../kernel-lib/src/kernel/magics/split-cell.js';
import { describeOperations } from '../../../kernel-lib/src/session/index.js';
import { loadProject } from '../../../kernel-lib/src/session/project.js';
import { askbookInProcess } from '../../support/command-in-process.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { commandsIn, examplesOf, linesOf, PAGES, root, textOf, tokensOf } from './manual.js';
import { parseOnly } from './parse-only.js';

const LANGUAGES = ['askbook', 'ts', 'sh', 'sql', 'yaml', 'json', 'ini', 'text', 'mermaid'];
const magics = [...describeOperations().filter((one) => !one.commOnly && !one.commandOnly), HELP];
const { scripts } = JSON.parse(textOf('package.json'));

const PARSERS = {
  askbook({ text }) {
    for (const part of splitCell(text, [])) {
      const command = findCommand(magics, part.name);
      toInput(command, readArguments(command, part), {});
    }
  },
  sql: ({ text }) => parseSql(text),
  yaml: ({ text, file }) =>
    file === 'askbook.yaml' ? loadProject(scratchFolder({ [file]: text })) : parseYaml(text),
};

describe.for(PAGES)('%s', (page) => {
  test('has examples that parse', async () => {
    for (const example of examplesOf(page)) {
      const { language, text, needs } = example;
      expect(LANGUAGES, text).toContain(language);
      if (language === 'json') JSON.parse(text);
      if (!needs) continue;
      await PARSERS[language]?.(example);
      const lines = language === 'yaml' ? (text.match(/run: .*/g) ?? []) : linesOf(text);
      for (const [, name, value] of text.matchAll(/^export (ASKBOOK_SERVER)=(\S+)/gm))
        vi.stubEnv(name, value);
      for (const words of lines.flatMap(commandsIn)) {
        const { code, output } = await parseOnly(words);
        expect(code, `askbook ${words.join(' ')}\n${output}`).toBe(0);
      }
    }
  });

  test('names only commands, magics, options and scripts that exist', async () => {
    for (const { text } of tokensOf(page, 'codespan')) {
      const [, command] = /^(?:npx )?askbook ([a-z-]+)/.exec(text) ?? [];
      const [, magic] = /^%%?([a-z]+)/.exec(text) ?? [];
      if (magic) findCommand(magics, magic);
      if (!command) continue;
      const { output } = await askbookInProcess([command, '--help']);
      expect(output, text).toContain(`Usage: askbook ${command}`);
      for (const option of text.match(/(?<= )--[a-z-]+/g) ?? []) expect(output).toContain(option);
    }
    for (const [, name] of textOf(page).matchAll(/npm run (?:-s )?([\w:-]+)/g))
      expect(scripts).toHaveProperty([name]);
    for (const [, file] of textOf(page).matchAll(/npx tsx ([a-z/-]+\.ts)/g))
      expect(existsSync(join(root, file)), file).toBe(true);
  });
});

describe('the reference leaves out', () => {
  const missing = (page, names) =>
    names.filter((name) => !new RegExp(`\`${name}[\` ]`).test(textOf(page)));

  test('no magic', () => {
    const names = magics.map(({ name }) => `%${name}`);
    expect(missing('docs/magics.md', names)).toEqual([]);
  });

  test('no command', async () => {
    const { output } = await askbookInProcess(['--help']);
    const names = output.match(/(?<=^ {2})[a-z][a-z-]+/gm);
    expect(names).toContain('ask');
    expect(missing('docs/command-line.md', names)).toEqual(['help']);
  });

  test('no variable but the one that hands a notebook to papermill', () => {
    const sources = globSync('kernel-lib/src/**/*.ts', { cwd: root }).map(textOf);
    const names = new Set(sources.join().match(/\bASKBOOK_[A-Z_]+/g));
    expect(missing('docs/configuration.md', [...names])).toEqual(['ASKBOOK_JOB']);
  });
});
