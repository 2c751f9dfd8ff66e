import { createRequire } from 'node:module';
import type { Dimension } from '../semantic/index.js';
import { foldedWords, phraseKey } from './words.js';

export interface Country {
  readonly codes: readonly string[];
  readonly names: readonly string[];
}

export function holdsCountries({ name, title }: Pick<Dimension, 'name' | 'title'>): boolean {
  return /country|countries|nation(?!al(?!ity))/i.test(
    `${name} ${title}`.replace(/destination/gi, ''),
  );
}

/** ISO 3166 countries, by every code and English name. */
export function loadCountries(): Map<string, Country> {
  const load = createRequire(import.meta.url);
  const codes = load('i18n-iso-countries/codes.json') as [string, string][];
  const { countries: official } = load('i18n-iso-countries/langs/en.json') as {
    countries: Record<string, string | string[]>;
  };
  const common = new Intl.DisplayNames('en', { type: 'region' });
  const byKey = new Map<string, Country>();
  for (const [alpha2, alpha3] of codes) {
    const names = [common.of(alpha2) ?? [], official[alpha2] ?? []].flat();
    const country = { codes: [alpha2, alpha3], names };
    for (const form of [...country.codes, ...names])
      byKey.set(phraseKey(foldedWords(form)), country);
  }
  return byKey;
}

/** Makes a test for a country's English name or code. */
export function countryTest(): (text: string) => boolean {
  const countries = loadCountries();
  return (text) => countries.has(phraseKey(foldedWords(text)));
}
