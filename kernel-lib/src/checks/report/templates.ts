import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import Mustache from 'mustache';
import { packageRoot } from '../../disk/index.js';
import { AskbookError, html, showControls, type Html } from '../../protocol/index.js';

type PageName = 'comparison' | 'action-plan' | 'summary' | 'notebook';

const FOLDER = join('reports', 'templates');
const PLAIN_NAME = /^[\w-]+$/;

/** Fills the templates that Askbook ships, or those that the project has in their place. */
export class Templates {
  readonly #folders: readonly string[];

  constructor(project: string | undefined) {
    const root = packageRoot();
    this.#folders = [project ?? root, root].map((folder) => join(folder, FOLDER));
  }

  /** Every value is escaped, unless it is markup that Askbook has made or cleaned. */
  async page(name: PageName, view: object): Promise<string> {
    const [markup, css, { default: inliner }] = await Promise.all([
      this.#fill(name, view, escape),
      this.#read('style.css'),
      import('@css-inline/css-inline'),
    ]);
    // Mail clients drop style sheets. It stays too, for its rules for phones and for print.
    const styled = markup.replace('</head>', () => `<style>${css.text}</style></head>`);
    const options = { keepStyleTags: true, loadRemoteStylesheets: false, minifyCss: true };
    return inliner.inline(styled, { ...options, applyWidthAttributes: true });
  }

  text(name: 'summary-text', view: object): Promise<string> {
    return this.#fill(name, view, (value) => showControls(String(value)));
  }

  async #fill(name: string, view: object, escape: (value: unknown) => string): Promise<string> {
    const parts: Record<string, string> = {};
    await this.#gather(name, parts, []);
    return Mustache.render(`{{>${name}}}`, view, parts, { escape });
  }

  async #gather(name: string, parts: Record<string, string>, within: readonly string[]) {
    const { file, text } = await this.#read(`${name}.mustache`);
    const refuse = (cause: string, remedy: string) =>
      new AskbookError('bad-project', `${file}: ${cause}`, remedy);
    if (within.includes(name)) throw refuse('It includes itself.', 'Break the cycle.');
    if (Object.hasOwn(parts, name)) return;
    parts[name] = text;
    let tags: Mustache.TemplateSpans;
    try {
      tags = flatten(Mustache.parse(text));
    } catch (error) {
      throw refuse(`${(error as Error).message}.`, 'Correct the template.');
    }
    for (const [kind, value] of tags) {
      if (kind === '&')
        throw refuse(`It would write ${value} without escaping it.`, `Write {{${value}}}.`);
      if (kind !== '>') continue;
      if (!PLAIN_NAME.test(value))
        throw refuse(`“${value}” is not the name of a template.`, 'Name one beside it.');
      await this.#gather(value, parts, [...within, name]);
    }
  }

  async #read(name: string): Promise<{ file: string; text: string }> {
    const files = this.#folders.map((folder) => join(folder, name));
    const file = files.find((each) => existsSync(each));
    if (file !== undefined) return { file, text: new TextDecoder().decode(await readFile(file)) };
    const remedy = `Add it to the project's ${FOLDER}, or correct the name.`;
    throw new AskbookError('bad-project', `There is no template ${name}.`, remedy);
  }
}

/** Markup that has been through the sanitizer, or that Askbook wrote itself. */
export class CleanMarkup {
  constructor(readonly markup: Html['markup']) {}
}

function escape(value: unknown): string {
  if (value instanceof CleanMarkup) return value.markup;
  return html`${showControls(String(value), true)}`.markup;
}

function flatten(spans: Mustache.TemplateSpans): Mustache.TemplateSpans {
  return spans.flatMap((span) => [span, ...(Array.isArray(span[4]) ? flatten(span[4]) : [])]);
}
