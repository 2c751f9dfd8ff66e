import { describe, expect, it } from 'vitest';
import { fenced } from '../../support/bookshop.js';
import { labelled, planned, TEAM, useSharedDepot } from './depot.js';

const { sharedDepot, depotWith } = useSharedDepot();

const UNPLACED = 'count up the items';
const COUNT = fenced('SELECT count(*) FROM items');
const DOWN = { fail: 'no grammar', status: 400 };
/** The replies to the supervisor, and then SQL for whatever else is asked. */
const routing = (replies, sql = COUNT) => {
  const left = [...replies];
  return ({ text, format }) =>
    /Choose the one specialist|Split the question/.test(text) ? left.shift() : format ? '{}' : sql;
};
const routed = ({ requests }) => requests.filter(({ text }) => text.includes('Choose the one'));

describe('the supervisor', () => {
  it.each([
    ['structured output', [labelled('Depot')], 'Depot'],
    ['raw text', ['I would give this to sales, as it is about both kinds.'], 'Sales'],
    ['raw text, where structured output fails', [DOWN, 'Label: Depot'], 'Depot'],
    ['the default, for a label that is not offered', [labelled('Legal')], 'Analyst'],
    ['the default, for text that names two', ['Sales or Depot'], 'Analyst'],
    ['the default, when the model fails', [DOWN, DOWN], 'Analyst'],
  ])('goes by %s', async (_, replies, name) => {
    const { ask, model } = await depotWith(routing(replies));
    expect(await ask(UNPLACED)).toMatchObject({ rows: [[2]], specialists: [name] });
    expect(routed(model)[0].format.properties.label.enum).toEqual([
      'Sales',
      'Depot',
      'Analyst',
      'BOTH',
      'CLARIFY',
    ]);
  });

  it('calls no model where the words or the rules settle it', async () => {
    const { ask, model } = await depotWith(routing([], fenced('SELECT count(*) FROM shelves')));
    expect((await ask('revenue by region')).specialists).toEqual(['Sales']);
    expect(model.requests).toEqual([]);
    expect((await ask('count up the shelves')).specialists).toEqual(['Depot']);
    expect(routed(model)).toEqual([]);
  });

  it('asks back on CLARIFY', async () => {
    const { ask } = await depotWith([labelled('CLARIFY')]);
    expect(await ask('how are things?')).toMatchObject({
      status: 'clarify',
      text: expect.stringContaining('Depot: What is on the shelf.'),
    });
  });

  it('on BOTH, has two answer together if the question will not split', async () => {
    const { ask } = await depotWith(routing([labelled('BOTH'), planned(UNPLACED)]));
    expect(await ask(UNPLACED)).toMatchObject({ rows: [[2]], specialists: ['Depot', 'Sales'] });
  });

  it('on BOTH, takes the steps that a model plans', async () => {
    const { ask } = await depotWith(
      routing([labelled('BOTH'), planned('number of items', 'list items')]),
    );
    const { steps } = await ask('number of items, after list items');
    expect(steps.map(({ label }) => label)).toEqual(['number of items', 'list items']);
  });

  it('answers what no specialist has', async () => {
    const { ask } = sharedDepot({
      'specialists.yaml': 'specialists: [{ name: Depot, focus: Stock., cubes: [shelves] }]',
    }).open();
    const answer = await ask('revenue');
    expect([answer.rows, answer.specialists]).toEqual([[[162]], undefined]);
  });
});

describe('a specialist', () => {
  it('is told its part, and its SQL on any other table never runs', async () => {
    const beyond = fenced(
      'SELECT count(*) FROM items WHERE item_id IN (SELECT item_id FROM orders)',
    );
    const { ask, model } = await depotWith(routing([labelled('Depot')], beyond));
    const answer = await ask(UNPLACED);
    expect(answer).toMatchObject({
      rows: [],
      text: expect.stringContaining('Depot may not read orders'),
    });
    const prompts = [...model.requests, ...model.readAheads].map(({ text }) => text).join();
    expect(prompts).toContain('Use no table but these: items, shelves.');
  });

  it('shares its schema with the others, so that a local model reads it once', async () => {
    const { ask, model } = await depotWith(routing([], fenced('SELECT count(*) FROM items')));
    for (const specialist of ['Sales', 'Depot']) await ask(UNPLACED, { specialist, fresh: true });
    const prompts = model.requests.map(({ text }) => text).filter((it) => /CREATE TABLE/.test(it));
    const schemas = prompts.map((text) => text.slice(0, text.lastIndexOf('-- Join')));
    expect(prompts.join()).toMatch(/these: .*orders[^]*these: .*shelves/);
    expect(new Set(schemas).size).toBe(1);
  });
});

describe('specialists.yaml', () => {
  it.each([
    [TEAM.replace('shelves, items', 'shelfs, items'), /specialists\.yaml.*5[^]*shelves/],
    [TEAM.replace('default: Analyst', 'default: Nobody'), /2[^]*one of the specialists/],
    [TEAM.replace('Depot', 'sales'), /another specialist has this name/],
    [TEAM.replace('Depot', 'Both'), /own labels/],
    [TEAM.replace('version: 1', 'version: 2'), /version/],
  ])('is checked by validate: %#', async (text, message) => {
    const { session } = sharedDepot({ 'specialists.yaml': text }).open();
    expect(await session.run('validate', {})).toMatchObject({
      code: 'bad-project',
      text: expect.stringMatching(message),
    });
  });

  it('is read again when it changes, and validate names the cubes that nobody has', async () => {
    const project = sharedDepot();
    const { ask, session } = project.open();
    await ask('stock');
    project.write(
      'specialists.yaml',
      'specialists: [{ name: Keeper, focus: Stock., cubes: [shelves, items] }]',
    );
    expect((await ask('stock')).specialists).toEqual(['Keeper']);
    expect((await session.run('validate', {})).notices.join()).toContain(
      'No specialist has orders, buyers',
    );
  });
});
