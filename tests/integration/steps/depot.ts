import { shop, useSharedShop } from '../replay/shop.js';

export const TEAM = `version: 1
default: Analyst
specialists:
  - { name: Sales, focus: What was sold., cubes: [orders, buyers, items] }
  - { name: Depot, focus: What is on the shelf., cubes: [shelves, items] }
  - { name: Analyst, focus: Sales against stock., cubes: [orders, buyers, items, shelves] }
`;

/** Two buyers share a name, and the one who spent most has the fewer orders. */
export const DATA = `
CREATE TABLE orders AS FROM (VALUES
  (0, DATE '2026-01-01', 'Zqeast', 3, 2, 0), (1, DATE '2026-02-03', 'Zqwest', 1, 1, 100),
  (2, DATE '2026-02-04', 'Zqwest', 3, 2, 20), (3, DATE '2026-02-05', 'Zqeast', 2, 2, 30),
  (4, DATE '2026-02-06', 'Zqeast', 2, 2, 5), (5, DATE '2026-03-31', 'Zqeast', 3, 1, 7)
) t(id, day, region, buyer_id, item_id, amount);
CREATE TABLE buyers AS FROM (VALUES (1, 'Zqann Zqlee'), (2, 'Zqann Zqlee'), (3, 'Zqbob Zqray')) t(buyer_id, buyer_name);
CREATE TABLE items AS FROM (VALUES (1, 'Zqlamp'), (2, 'Zqdesk')) t(item_id, item_name);
CREATE TABLE shelves AS FROM (VALUES (1, 1, 0), (2, 2, 9)) t(shelf_id, item_id, units);
`;

const key = (name) => `{ name: ${name}, type: number, sql: ${name}, primary_key: true }`;
const to = (cube, id) =>
  `{ name: ${cube}, relationship: many_to_one, sql: '{CUBE}.${id} = {${cube}}.${id}' }`;

const FILES = {
  'askbook.yaml': 'generate: data.sql\ntimeZone: UTC\nprose: template',
  'specialists.yaml': TEAM,
  'data.sql': DATA,
  'model/all.yaml': `cubes:
  - name: orders
    sql_table: orders
    joins: [${to('buyers', 'buyer_id')}, ${to('items', 'item_id')}]
    measures:
      - { name: revenue, type: sum, sql: amount }
      - { name: order_count, type: count }
    dimensions:
      - ${key('id')}
      - { name: order_date, type: time, sql: day }
      - { name: region, type: string, sql: region }
  - name: buyers
    sql_table: buyers
    dimensions:
      - ${key('buyer_id')}
      - { name: buyer_name, type: string, sql: buyer_name, meta: { sensitivity: personal } }
  - name: items
    sql_table: items
    dimensions: [${key('item_id')}, { name: item_name, type: string, sql: item_name }]
  - name: shelves
    sql_table: shelves
    joins: [${to('items', 'item_id')}]
    measures: [{ name: stock, type: sum, sql: units }]
    dimensions: [${key('shelf_id')}]
`,
};

export const depot = (files = {}) => shop(files, FILES);

/** The depot's data, opened once. `depotWith` has a local model that gives these replies. */
export function useSharedDepot() {
  const sharedDepot = useSharedShop(FILES);
  async function depotWith(replies, project = sharedDepot()) {
    return { ...(await project.openWithModel(replies)), project };
  }
  return { sharedDepot, depotWith };
}

export const labelled = (label) => JSON.stringify({ label });
export const planned = (...steps) => JSON.stringify({ steps });
