import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect } from 'vitest';
import { parse, parseDocument } from 'yaml';
import { OUTPUT_MIME } from '../../../kernel-lib/src/protocol/index.js';
import { askbookInProcess } from '../../support/command-in-process.js';
import { commandsIn, linesOf } from './manual.js';
import { parseOnly } from './parse-only.js';

const RETAIL = 'semantic/retail';
/** These install, download, serve or open a browser. */
const BEYOND_THE_FOLDER = /^(install|uninstall|lab|run|serve|mcp|login|hash-password|model)$/;
const MARK_IT = 'This example reaches beyond its folder: mark it with needs=';
/** The command that reads a project's file, where that is not `validate`. */
const READ_BY = {
  'askbook.yaml': ['tables'],
  'unavailable.yaml': ['metrics'],
  'policies.yaml': ['metrics', '--as', 'carol'],
  'specialists.yaml': ['ask', 'how many stores are there?'],
  'checks.yaml': ['check'],
  'evals.yaml': ['eval', '--max-wrong', '0'],
  'taxonomy.yaml': ['report'],
};

/** Follows one page from top to bottom, with a kernel and a terminal in the same folder. */
export class Reader {
  #cwd;
  #isConnected = false;
  #output = '';

  constructor(private kernel) {
    this.#cwd = kernel.folder;
  }

  async follow(example) {
    const { language, text } = example;
    if (language === 'askbook' || language === 'ts') await this.#cell(example);
    else if (language === 'sh') await this.#shell(example);
    else if (language === 'yaml') await this.#yaml(example);
    else if (language === 'sql') await this.#command(['sql', text], this.#folder(example.in));
    else if ('output' in example)
      for (const line of text.split('\n')) expect(this.#output).toContain(line);
  }

  #folder = (name = RETAIL) => join(this.kernel.folder, name);

  async #cell({ text, in: project }) {
    expect(text, MARK_IT).not.toContain('://');
    if (!text.startsWith('%connect') && (project || !this.#isConnected))
      await this.#cell({ text: `%connect ${project ?? RETAIL}` });
    this.#isConnected = true;
    const { error, bundles, shown } = await this.kernel.run(text);
    expect(error, text).toBeUndefined();
    const answers = bundles.flatMap((bundle) => bundle[OUTPUT_MIME]?.answer ?? []);
    for (const answer of answers) expect(answer.status, `${text}\n${answer.text}`).toBe('answered');
    if (/^%/m.test(text)) expect(answers, text).not.toEqual([]);
    this.#output = shown.join('\n');
  }

  async #shell({ text, in: project }) {
    for (const line of linesOf(text)) {
      if (line.startsWith('cd ')) this.#cwd = resolve(this.#cwd, line.slice(3));
      const codes = [Number(/# exits with (\d)/.exec(line)?.[1] ?? 0)];
      for (const words of commandsIn(line))
        await this.#command(words, project ? this.#folder(project) : this.#cwd, codes);
    }
  }

  async #command(words, cwd, codes = [0]) {
    const line = `askbook ${words.join(' ')}`;
    expect(line, MARK_IT).not.toContain('://');
    expect(words[0], MARK_IT).not.toMatch(BEYOND_THE_FOLDER);
    const { code, output } = await (words[0] === 'schedule' ? parseOnly : askbookInProcess)(words, {
      cwd,
    });
    expect(codes, `${line}\n${output}`).toContain(code);
    this.#output = output;
  }

  async #yaml({ text, file, at, in: project, ...marks }) {
    expect(file, `Mark the file that this is for:\n${text}`).toBeDefined();
    const path = join(this.#folder(project), file);
    const document = parseDocument(existsSync(path) ? readFileSync(path, 'utf8') : '');
    // Nodes and not values, which would lose the way that a scalar was written.
    for (const { key, value } of parseDocument(text).contents.items)
      document.setIn([...(at?.split('.') ?? []), key.value], value);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, String(document));

    if ('read-below' in marks) return;
    if (file === 'askbook.pins.yaml') {
      await this.#cell({ text: `%ask ${parse(text).pins[0].question}` });
      expect(this.#output).toContain('Replayed from its pin');
      return;
    }
    const words = READ_BY[file] ?? ['validate'];
    await this.#command(words, this.#folder(project), /report|check/.test(words[0]) ? [0, 4] : [0]);
    expect(this.#output).not.toMatch(/could not (run|be)/);
  }
}
