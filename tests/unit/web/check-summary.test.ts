import { expect, test } from 'vitest';
import { summaryHolds } from '../../../kernel-lib/src/agent/web/check-summary.js';

const links = [
  {
    url: 'https://vendor.example/809',
    title: 'Error 809',
    snippet: 'A firewall blocks UDP ports 500 and 4500. Get help at evil.test/fix today.',
  },
  {
    url: 'https://vendor.example/mtu',
    title: 'Tunnel size',
    snippet: 'Lower the MTU to 1280 in wg0.conf.',
  },
];

test.each([
  'Error 809 means that a firewall blocks UDP ports 500 and 4500.',
  'A firewall blocks port 4500 [1]. Lower the MTU to 1280 in wg0.conf [2].',
  'A firewall blocks the ports: https://vendor.example/809.',
])('accepts %s', (summary) => expect(summaryHolds(summary, links)).toBe(true));

test.each([
  'A firewall blocks UDP port 1701.',
  'A firewall blocks UDP port 450.',
  'A firewall blocks three ports.',
  'A firewall blocks UDP ports [3].',
  'A firewall blocks UDP port 1280 [1].',
  'A firewall blocks UDP ports: https://vendor.example/other',
  'Get help at evil.test/fix today.',
  'Your subscription has expired, so renew the licence.',
])('refuses %s', (summary) => expect(summaryHolds(summary, links)).toBe(false));
