import { rmSync } from 'node:fs';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { sessionOn } from '../../kernel-lib/src/session/open-session.js';
import { Workspace } from '../../kernel-lib/src/session/workspace.js';
import { writeFolder } from './scratch-folder.js';
import { startScriptedModel } from './scripted-model.js';
import { ownData } from './shared-data.js';

export const TODAY = '2026-03-18';

/** Small enough that every expected figure can be worked out by eye. */
export const bookshop = {
  'data/authors.csv': `author_id,name,country,age
1,Author A,PK,61
2,Author B,DE,45
3,Author C,DE,33
4,Author D,BR,29
`,
  'data/books.csv': `book_id,title,author_id,genre,price,pages
1,Salt Roads,1,Travel,20,300
2,Night Trains,1,Travel,10,150
3,Café Noir,2,Crime,8,220
4,Cold Case,2,Crime,12,410
5,Small Gardens,2,Hobby,30,90
6,Low Tide,3,Crime,16,260
`,
  'data/sales.csv': `sale_id,book_id,sold_on,quantity,channel
1,1,2025-02-10,2,web
2,3,2025-11-03,1,shop
3,3,2026-01-15,4,web
4,4,2026-02-01,3,web
5,1,2026-02-28,5,shop
6,6,2026-03-01,7,web
7,5,2026-03-18,1,phone
`,
};

/** A session on the bookshop. With `replies`, a scripted model answers; without, there is none. */
export async function openBookshop({
  replies,
  files = {},
  served,
  moreEnv,
  data = ownData,
  ...rest
} = {}) {
  const { db, ...options } = { db: ['data'], ...rest };
  const { cwd, open } = data({ ...bookshop, ...files }, db);
  const model = await startScriptedModel(replies, served && { models: [served] });
  const session = open({
    today: TODAY,
    model: replies ? undefined : 'none',
    env: { ...process.env, ASKBOOK_MODEL: undefined, ...model.env, ...moreEnv },
    ...options,
  });
  onTestFinished(async () => {
    await session.close();
    await model.close();
  });
  return {
    cwd,
    model,
    session,
    ask: (question, run = {}) => session.run('ask', { question }, run),
    generate: (question, run = {}) => session.run('ask', { question, generate: true }, run),
  };
}

/**
 * One bookshop for a table of cases, since opening it costs more than a question. Each call starts
 * a new conversation, with a model that always writes this SQL. `calls` counts its requests.
 */
export function useBookshop(files = {}) {
  let cwd, model, workspace, session, written;
  beforeAll(async () => {
    cwd = writeFolder({ ...bookshop, ...files });
    model = await startScriptedModel(() => fenced(written));
    const env = { ...process.env, ASKBOOK_MODEL: undefined, ...model.env };
    session = sessionOn((workspace = new Workspace({ cwd, db: ['data'], today: TODAY, env })));
  });
  afterAll(async () => {
    await session.close();
    await model.close();
    rmSync(cwd, { recursive: true, force: true });
  });
  return async function generate(question, sql) {
    const { turns, cellTurns } = await workspace.subject();
    turns.length = cellTurns.length = model.requests.length = 0;
    written = sql;
    const answer = await session.run('ask', { question, generate: true });
    return { ...answer, calls: model.requests.length };
  };
}

export const fenced = (sql) => `\`\`\`sql\n${sql}\n\`\`\``;
