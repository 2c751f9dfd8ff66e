import fc from 'fast-check';
import { expect, test } from 'vitest';
import { domainName, isTrusted } from '../../../kernel-lib/src/egress/search/trusted-domains.js';

test.each([
  'https://vendor.example/a',
  'http://docs.vendor.example:8443/a?b#c',
  'https://DOCS.Vendor.Example./a',
])('trusts %s', (url) => expect(isTrusted(url, ['vendor.example'])).toBe(true));

test.each([
  'https://evilvendor.example/',
  'https://vendor.example.evil.test/',
  'https://vendor.example@evil.test/',
  'https://evil.test@vendor.example/',
  'https://evil.test\\@vendor.example/',
  'https://evil.test/vendor.example',
  'https://evil.test#.vendor.example',
  'https://v\u0435ndor.example/',
  'javascript://vendor.example/%0aalert(1)',
  'ftp://vendor.example/',
  '//vendor.example/',
])('does not trust %s', (url) => expect(isTrusted(url, ['vendor.example'])).toBe(false));

test('trusts no host that merely has the name in it', () => {
  const label = fc.stringMatching(/^[a-z\d-]{1,8}$/);
  const joint = fc.constantFrom('', '-', '.', '@', '/');
  fc.assert(
    fc.property(label, joint, (other, by) => {
      expect(isTrusted(`https://${other}${by}vendor.example`, ['vendor.example'])).toBe(
        by === '.' && URL.canParse(`https://${other}.x`),
      );
    }),
    { seed: 5 },
  );
});

test.each([
  ['Vendor.Example', 'vendor.example'],
  ['*.vendor.example', 'vendor.example'],
  ['https://vendor.example/', 'vendor.example'],
  ['bücher.example', 'xn--bcher-kva.example'],
  ['vendor.example/team', undefined],
  ['vendor.example:443', undefined],
  ['com', undefined],
  ['*', undefined],
])('reads the listed domain %s', (listed, name) => expect(domainName(listed)).toBe(name));
