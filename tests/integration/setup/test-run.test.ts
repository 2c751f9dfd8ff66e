import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, test } from 'vitest';
import { countTests } from '../../../kernel-lib/setup/tasks/test.js';

const file = (status, ...tests) => ({
  status,
  assertionResults: tests.map((status) => ({ status })),
});

test('the summary counts a file that does not load, and a crash, as failures', () => {
  const testResults = [
    file('passed', 'passed', 'skipped', 'todo'),
    file('failed', 'passed', 'failed'),
    file('failed'),
  ];
  expect(countTests({ testResults }, 1)).toEqual({ passed: 2, failed: 2, skipped: 2 });
  expect(countTests({ testResults: [file('passed', 'passed')] }, 1).failed).toBe(1);
  expect(countTests({ testResults: [file('passed', 'passed')] }, 0).failed).toBe(0);
});

test('OLLAMA_HOST is a loopback port of this run, which refuses', async () => {
  const { hostname, port } = new URL(process.env.OLLAMA_HOST!);
  expect(hostname).toBe('127.0.0.1');
  expect(port).not.toBe('11434');
  const [error] = await once(connect(Number(port), hostname), 'error');
  expect(error.code).toBe('ECONNREFUSED');
});
