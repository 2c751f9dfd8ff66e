import { describe, expect, it } from 'vitest';
import { hashPassword } from '../../../kernel-lib/src/identity/index.js';
import { loadPolicies } from '../../../kernel-lib/src/session/access/load-policies.js';
import { scratchFolder } from '../../support/scratch-folder.js';

/** A file of version 1, which every later release must go on reading. */
const VERSION_1 = `version: 1
roles:
  admin: { operations: all, tables: all }
  lead:
    operations: [query]
    tables: all
    rows:
      shops: { code: { attribute: shop }, kind: { equals: [a, b] } }
      sales: { shop: { in: shops.code } }
    masks:
      sales.email: email
users:
  ann: { role: lead, attributes: { shop: 007 }, demoPassword: demo }
  ben: { role: lead, attributes: { shop: '007', desk: 4 } }
  cy: { role: lead, attributes: { shop: 1.10 } }
claims:
  role: realm.roles
  attributes: { shop: 'https://example.com/shop' }
`;
const load = (text = VERSION_1) => loadPolicies(scratchFolder({ 'policies.yaml': text }));

describe('policies.yaml', () => {
  it('fills in attributes as they were typed, and shares a view only where they agree', async () => {
    const policies = await load();
    const [ann, ben, cy] = ['ann', 'ben', 'cy'].map((name) => policies.principal(name));
    expect([ann, cy].map(({ grants }) => grants.rows[0].tests[0].values)).toEqual([
      ['007'],
      ['1.10'],
    ]);
    expect(ann.viewKey).toBe(ben.viewKey);
    expect(ann.viewKey).not.toBe(cy.viewKey);
    const unmasked = await load(VERSION_1.replace('email: email', 'email: stars'));
    expect(unmasked.principal('ann').viewKey).not.toBe(ann.viewKey);
  });

  it('gives a group of operations, but never SQL or validation with it', async () => {
    const ann = (await load()).principal('ann');
    const names = ['ask', 'sql', 'validate'];
    expect(names.filter((name) => ann.may(name, 'query'))).toEqual(['ask']);
    expect(ann.may('tables', 'browse')).toBe(false);
  });

  it.each([
    ['version: 1', 'version: 2', /line 1: The file has version 2/],
    ['masks:', 'mask:', /line 10: .* Did you mean "masks"/],
    ['email: email', 'email:', /line 11: "sales.email" has no value/],
    ['email: email', 'email: null', /line 11: "sales.email" has no value/],
    ['email: email', 'email: blur', /line 11: .*Use one of: email, last4/],
    ['sales.email', 'email', /line 11: email has no table/],
    ['{ shop: { in: shops.code } }', '{}', /line 9: .*expected a column/],
    ['{ in: shops.code }', '{}', /line 9: .*expected one of attribute/],
    ['[query]', '[query, load]', /line 5: The operation load would go round/],
    ['{ shop: 007 }', '{ shpo: 007 }', /line 13: ann has no attribute shop/],
    ['cy: { role: lead', 'cy: { role: leed', /line 15: No role is named leed/],
    ['demoPassword: demo', 'passwordHash: secret', /line 13: .*starts with scrypt/],
    ['  ben:', '  ann:', /line 14: This is not valid YAML/],
  ])('refuses %s written as %s, with the line', async (right, wrong, message) => {
    await expect(load(VERSION_1.replace(right, wrong))).rejects.toThrow(message);
  });
});

describe('a principal', () => {
  const claims = {
    iss: 'x',
    sub: 'ann',
    realm: { roles: ['other', 'lead'] },
    'https://example.com/shop': '007',
  };

  it("comes from an issuer's claims, and is not the local user of that name", async () => {
    const policies = await load();
    const [outside, local] = [policies.principalFromClaims(claims), policies.principal('ann')];
    expect(outside).toMatchObject({ user: 'ann', role: 'lead', viewKey: local.viewKey });
    expect(outside.id).not.toBe(local.id);
  });

  it.each([
    [{ sub: undefined }, /no single sub/],
    [{ realm: { roles: ['constructor'] } }, /none of the project's roles/],
    [{ realm: { roles: ['lead', 'admin'] } }, /two roles/],
    [{ 'https://example.com/shop': [] }, /ann has no shop/],
    [{ 'https://example.com/shop': { any: true } }, /ann has no shop/],
  ])('is refused for claims with %j', async (change, message) => {
    const policies = await load();
    expect(() => policies.principalFromClaims({ ...claims, ...change })).toThrow(message);
  });

  it('comes from no claims unless the file says how', async () => {
    const policies = await load(VERSION_1.slice(0, VERSION_1.indexOf('claims:')));
    expect(() => policies.principalFromClaims(claims)).toThrow(/no outside issuer/);
  });

  it('logs in by its hash, and by a demo password only in demo mode', async () => {
    const hash = await hashPassword('correct horse');
    const policies = await load(VERSION_1.replace('cy: {', () => `cy: { passwordHash: ${hash},`));
    const who = async (...given) => (await policies.logIn(...given))?.user;
    expect(await who('cy', 'correct horse')).toBe('cy');
    expect(await who('cy', hash)).toBeUndefined();
    expect(await who('ann', 'demo')).toBeUndefined();
    expect(await who('ann', 'demo', { demo: true })).toBe('ann');
    expect(await who('ben', '', { demo: true })).toBeUndefined();
  });
});
