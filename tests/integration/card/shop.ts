import { markAt } from '../../../kernel-lib/src/protocol/index.js';
import { chooseChart } from '../../../kernel-lib/src/render/index.js';

/** Two stores are called Harbour, and sale 6 has no channel. Weeks start on Sunday, years in February. */
export const SHOP = {
  'askbook.yaml': 'db: data\nweekStart: sunday\nfiscalYearStart: 2\n',
  'data/stores.csv': `id,name,region,manager,code
1,Harbour,West,Manager A,s1
2,Harbour,East,Manager B,s2
3,Hill,West,Manager C,s3
`,
  'data/sales.csv': `id,store_id,at,channel,status,item,amount,wait
1,1,2026-01-31 09:15:00,web,paid,a,10,100
2,1,2026-02-01 09:30:00,web,returned,b,20,200
3,1,2026-02-07 10:00:00,shop,paid,c,40,
4,2,2026-02-08 09:45:00,web,paid,d,70,400
5,3,2026-03-02 12:00:00,shop,paid,e,160,500
6,3,2026-04-30 12:00:00,,paid,f,320,600
7,3,2026-05-01 12:00:00,web,returned,g,640,700
8,3,2026-05-02 12:00:00,web,paid,h,1280,800
9,3,2026-05-03 12:00:00,web,paid,i,5,900
10,3,2026-05-04 12:00:00,shop,paid,,3,1000
`,
  'model/shop.yaml': `cubes:
  - name: sales
    sql_table: sales
    joins:
      - { name: stores, relationship: many_to_one, sql: '{CUBE}.store_id = {stores}.id' }
    dimensions:
      - { name: id, sql: id, type: number, primary_key: true }
      - { name: at, title: Sold, sql: '"at"', type: time }
      - { name: channel, sql: channel, type: string }
      - { name: status, sql: status, type: string }
      - { name: item, sql: item, type: string }
    measures:
      - { name: revenue, sql: amount, type: sum, meta: { currency: EUR } }
      - { name: refunds, sql: amount, type: sum, filters: [{ sql: "{CUBE}.status = 'returned'" }] }
      - { name: refund_rate, sql: '{refunds} / {revenue}', type: number, format: percent }
      - { name: average_wait, sql: wait, type: avg, meta: { unit: ms } }
  - name: stores
    sql_table: stores
    dimensions:
      - { name: id, sql: id, type: number, primary_key: true }
      - { name: name, title: Store, sql: name, type: string }
      - { name: region, sql: region, type: string }
      - { name: manager, sql: manager, type: string, meta: { sensitivity: personal } }
      - { name: code, sql: code, type: string, public: false }
`,
};

/** What a card sends of the answer that it holds. */
export function stored({ origin, sql, rowCap }) {
  return JSON.parse(JSON.stringify({ origin, shown: { sql, rowCap } }));
}

/** Picks a mark of the answer's chart, by its label or date and its series' name. */
export function pick(session, answer, place, seriesName) {
  const chart = chooseChart(answer, answer.question);
  const all = chart.panels.flatMap(({ series }) => series);
  const series = seriesName ? all.find(({ name }) => name === seriesName) : all[0];
  const x = chart.categories ? chart.categories.indexOf(place) : place;
  const at = series.x.findIndex((one, point) => one === x && series.y[point] !== null);
  const input = { ...stored(answer), mark: markAt(chart, series, at, answer.columns) };
  const offers = async () => {
    const reply = await session.run('drill', input);
    if (!reply.offers) throw new Error(reply.text);
    return reply.offers;
  };
  return {
    input,
    labels: async () => (await offers()).map(({ label }) => label),
    async take(label) {
      const offer = (await offers()).find((each) => each.label === label);
      if (!offer) throw new Error(`No ${label} in ${(await offers()).map((one) => one.label)}`);
      const drilled = await session.run('drill', { ...input, choice: offer.id });
      if (drilled.status !== 'answered') throw new Error(drilled.text);
      return drilled;
    },
  };
}
