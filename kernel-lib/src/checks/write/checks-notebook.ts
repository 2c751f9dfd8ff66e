import type { Node } from 'yaml';
import type { Check, CheckSet } from '../define/check.js';
import { ABOUT_WHOLE_TABLES } from '../run.js';
import { entriesOf, LAYOUT, openAsTyped } from './checks-text.js';

interface NotebookRequest {
  readonly set: CheckSet;
  /** The path from the notebook to the project. */
  readonly project: string;
  /** The project's name, for a notebook that other projects may be given to as well. */
  readonly only?: string;
}

const INTRODUCTION = `# Data-quality checks

Each cell holds its checks as YAML: edit one, and run it with **Shift+Enter**. Add \`--save\` after \`%%check\` to write your edit to the project's \`checks.yaml\`, which reports and scheduled runs read.

A red check does not stop the notebook. \`askbook run\` then ends with exit code 4.`;

const ENDING = `## The whole run

The connected project's \`checks.yaml\`, and then all of it run. This run is kept: reports compare with it, and an answer that rests on a failing column says so.`;

const forOthers = (name: string) =>
  `The cells with \`--only-in ${name}\` hold that project's checks, and are passed over when \`project\` names another, whose own checks the last section shows and runs. \`askbook check --notebook checks.ipynb\` writes this notebook with yours in the cells.`;

function sectionOf({ written: { kind }, table = 'queries' }: Check): string {
  if (kind === 'metric') return 'Metrics';
  return ABOUT_WHOLE_TABLES.includes(kind)
    ? `Is all of ${table} there?`
    : `Are the values of ${table} sound?`;
}

/** A notebook with each of the project's checks and statements in a cell that can be edited. */
export async function checksNotebook({ set, project, only }: NotebookRequest) {
  const { Document } = (await import('yaml')).default;
  const file = await openAsTyped(set.text);
  const [checks, statements] = [
    await entriesOf(file, 'checks'),
    await entriesOf(file, 'statements'),
  ];
  const markdown = (source: string) => ({ cell_type: 'markdown', metadata: {}, source });
  const code = (source: string, metadata = {}) => ({
    ...{ cell_type: 'code', execution_count: null, metadata, outputs: [], source },
  });
  const plain = (words: string) => words.replace(/[\\`*<[$]/g, '\\$&').replace(/\s+/g, ' ');
  const magic = `%%check${only === undefined ? '' : ` --only-in ${/\s/.test(only) ? `"${only}"` : only}`}`;
  const cell = (entries: Node[], key?: string) => {
    entries.forEach((entry, at) => (entry.spaceBefore = at > 0));
    const document = new Document(key ? { [key]: entries } : entries, { schema: 'failsafe' });
    return code(`${magic}\n${document.toString(LAYOUT).trimEnd()}`);
  };
  const sections = set.checks.map(sectionOf);
  const cells = [
    markdown(only === undefined ? INTRODUCTION : `${INTRODUCTION}\n\n${forOthers(only)}`),
    code(
      [
        `const project: string = ${JSON.stringify(project)}; // the folder with askbook.yaml`,
        `const db: string = ""; // a file, folder or postgres:// URL, in place of the project's data`,
        `const today: string = ""; // YYYY-MM-DD, in place of the clock's`,
      ].join('\n'),
      { tags: ['parameters'] },
    ),
    code('await connect(db ? [db] : [], { project, today: today || undefined });'),
    ...[...new Set(sections)].flatMap((section) => [
      markdown(`## ${plain(section)}`),
      cell(checks.filter((_, at) => sections[at] === section)),
    ]),
    ...set.statements.flatMap(({ name, title = name }, at) => [
      markdown(`## ${plain(title)}`),
      cell(statements.slice(at, at + 1), 'statements'),
    ]),
    markdown(ENDING),
    code('%check --show'),
    code('%check'),
  ].map(({ cell_type, source, ...rest }, at) => ({
    ...{ cell_type, id: `checks-${String(at + 1).padStart(2, '0')}`, ...rest },
    source: source.split(/(?<=\n)/),
  }));
  const metadata = {
    kernelspec: { display_name: 'Askbook', language: 'typescript', name: 'askbook' },
    language_info: { name: 'typescript' },
  };
  return `${JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 5 }, null, 1)}\n`;
}
