import type { Mention } from '../mention.js';
import {
  inhabitants,
  longerNames,
  qualifiedValues,
  rewordings,
  synonyms,
  travels,
} from './other-names.js';
import { nationalities } from './nationalities.js';
import { adjoiningPeriods, placedPhrases, unquotedPieces } from './phrases.js';
import type { Scene } from './scene.js';
import {
  describedNames,
  overshadowed,
  sharedEndings,
  shortNames,
  shortTables,
  tallies,
} from './short-names.js';
import { takings } from './takings.js';
import { findTies, deeds, type Tie } from './verbs.js';

/**
 * Senses that hold only where the whole question then reads by rule. They are kept apart from the
 * mentions, so that a model's SQL is still held to account for these words.
 */
export interface Hunches {
  readonly mentions: readonly Mention[];
  readonly ties: readonly Tie[];
}

const FINDERS = [
  placedPhrases,
  adjoiningPeriods,
  unquotedPieces,
  inhabitants,
  tallies,
  synonyms,
  nationalities,
  rewordings,
  longerNames,
  shortNames,
  shortTables,
  sharedEndings,
  describedNames,
  overshadowed,
  travels,
  qualifiedValues,
  takings,
  deeds,
];

export function findHunches(scene: Scene): Hunches {
  const mentions = FINDERS.flatMap((find) => find(scene));
  return { mentions, ties: findTies(scene, mentions) };
}
