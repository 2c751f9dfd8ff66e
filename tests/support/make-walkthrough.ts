// Records docs/walkthrough.html again: npx tsx tests/support/make-walkthrough.ts
import { writeFileSync } from 'node:fs';
import { buildPage } from './walkthrough/build-page.js';
import { record } from './walkthrough/record.js';
import { SCENES } from './walkthrough/scenes.js';

const scenes = [];
for (const scene of SCENES) scenes.push(await record(scene));
const page = await buildPage(scenes);
writeFileSync(new URL('../../docs/walkthrough.html', import.meta.url), page);
for (const { title, steps, output } of scenes)
  console.log(`${title}: ${output.answer.status}, in ${steps.length} steps`);
console.log(`Wrote ${Math.round(page.length / 1000)} kB.`);
