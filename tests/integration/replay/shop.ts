import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { startScriptedModel } from '../../support/scripted-model.js';
import { ownData, useSharedData } from '../../support/shared-data.js';

export const ORDERS = `id,day,region,customer,amount
1,2025-03-10,West,José Müller,1
2,2026-01-05,West,José Müller,2
3,2026-02-03,West,Ann O'Neil,4
4,2026-02-28,East,José Müller,8
5,2026-03-01,East,Ann O'Neil,16
6,2026-03-31,West,Bo Chen,32
7,2026-04-20,East,Bo Chen,64
`;

export const MODEL = `cubes:
  - name: orders
    sql_table: orders
    measures:
      - { name: revenue, type: sum, sql: amount, meta: { synonyms: [sales] } }
      - { name: order_count, type: count }
    dimensions:
      - { name: id, type: number, sql: id, primary_key: true }
      - { name: order_date, type: time, sql: day }
      - { name: region, type: string, sql: region }
      - { name: customer, type: string, sql: customer, meta: { sensitivity: personal } }
      - { name: amount, type: number, sql: amount }
    segments:
      - { name: large, sql: amount > 10 }
`;

const SHOP = {
  'askbook.yaml': 'db: orders.csv\ntimeZone: UTC\n',
  'orders.csv': ORDERS,
  'model/orders.yaml': MODEL,
};

/** A project with a notebook in its folder. Each `open` is a new kernel's session. */
export function shop(files: Record<string, string> = {}, base = SHOP, data = ownData) {
  const { cwd: folder, open: openData } = data({ ...base, ...files });
  const path = (name: string) => join(folder, name);
  function open({ today = '2026-03-15', env = {}, ...options } = {}) {
    const session = openData({
      notebookFolder: folder,
      today,
      env: { ...process.env, ASKBOOK_MODEL: 'none', ...env },
      ...options,
    });
    onTestFinished(() => session.close());
    const ask = (question: string, input = {}) => session.run('ask', { question, ...input });
    return { session, ask };
  }
  return {
    folder,
    path,
    open,
    read: (name = 'askbook.pins.yaml') =>
      existsSync(path(name)) ? readFileSync(path(name), 'utf8') : undefined,
    write: (name: string, text: string) => writeFileSync(path(name), text),
    /** A session whose model writes these replies. */
    async openWithModel(replies, options = {}) {
      const model = await startScriptedModel(replies);
      onTestFinished(() => model.close());
      const env = { ...model.env, ASKBOOK_MODEL: 'ollama:scripted' };
      return { ...open({ ...options, env }), model };
    },
  };
}

/** Like `shop`, for tests that leave the data as it is. */
export function useSharedShop(base = SHOP) {
  const open = useSharedData(({ files, data }) => shop(files, base, data));
  return (files = {}) => open({ files });
}

export const notes = (answer) => answer.notices.join('\n');
