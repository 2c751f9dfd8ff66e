import { countryTest } from '../../grounding/index.js';
import { written, type Line } from './cells.js';
import type { Region } from './region.js';

const PART = '(north|south|east|west)(ern)?|central|latin|sub-saharan';
const GROUP = new RegExp(
  `^(world|euro ?(area|zone)|european union|eu ?2[78]|oecd|middle east|(${PART})? ?(asia|europe|oceania)|(north|south|latin) america|(sub-saharan )?africa)\\b|\\bincome\\b|\\b(countries|economies|small states)\\b`,
  'i',
);
const FEWEST_COUNTRIES = 10;

/**
 * Statistics by country often list regions and income groups among them, in the order of the
 * alphabet and with overlaps, so that no sum gives them away.
 */
export function countryGroups(lines: readonly Line[], region: Region): Line[] {
  const groups = groupsInSample(region);
  if (groups.length === 0) return [];
  // Verdicts know a row by its line, so one that the other rules have seen must be that one.
  const byRow = new Map(lines.map((line) => [line.row, line]));
  return groups.map((group) => byRow.get(group.row) ?? group);
}

function groupsInSample({ sample, shape }: Region): Line[] {
  return shape.used.flatMap((at) => {
    if (shape.kinds[at] !== 'text' || shape.typed.length === 0) return [];
    const labels = [...new Set(sample.map(({ cells }) => cells[at]))];
    const groups = labels.filter((label) => label && label.length < 80 && GROUP.test(label));
    if (groups.length === 0 || labels.length <= FEWEST_COUNTRIES) return [];
    const isCountry = countryTest();
    const countries = labels.filter((label) => isCountry(written(label).replace(/ ?\(.*/, '')));
    if (countries.length < Math.max(FEWEST_COUNTRIES, labels.length / 2)) return [];
    const named = new Set(groups.filter((label) => !countries.includes(label)));
    return sample.filter(({ cells }) => named.has(cells[at]));
  });
}
