import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newRunId, RunStore } from '../../../kernel-lib/src/checks/index.js';
import { frozen } from '../../support/frozen-files.js';
import { scratchFolder } from '../../support/scratch-folder.js';

const stored = frozen('check-run.json');
const first = JSON.parse(stored);
const runOn = (day, second = 0) => {
  const startedAt = new Date(Date.parse(day) + second * 1000).toISOString();
  return { ...first, day, startedAt, id: newRunId(day, startedAt) };
};

test('a run that is damaged or from a later version is passed over, with a notice', async () => {
  const folder = scratchFolder({ [`${first.id}.json`]: stored });
  writeFileSync(join(folder, `${runOn('2030-01-01').id}.json`), stored.slice(0, 200));
  writeFileSync(
    join(folder, `${runOn('2030-01-02').id}.json`),
    JSON.stringify({ ...first, version: 2 }),
  );
  expect(await new RunStore(folder).newest(5)).toEqual({
    runs: [first],
    notices: [expect.stringMatching(/2030-01-02.*a later release/)],
  });
});

test('runs at once all arrive; the newest 50, the last of each day and baselines stay', async () => {
  const folder = scratchFolder();
  const store = new RunStore(folder);
  const [early, late] = [runOn('2026-01-01'), runOn('2026-01-01', 5)];
  await store.keepAs('release', early);
  await Promise.all([early, late].map((run) => new RunStore(folder).keep(run)));
  expect(await store.ids()).toEqual([late.id, early.id]);
  const many = Array.from({ length: 55 }, (_, second) => runOn('2026-01-02', second));
  await Promise.all(many.slice(0, -1).map((run) => new RunStore(folder).keep(run)));
  await store.keep(many.at(-1));
  expect(await store.ids()).toEqual([late, ...many.slice(5)].map(({ id }) => id).reverse());
  expect((await store.baseline('release')).id).toBe(early.id);
});
