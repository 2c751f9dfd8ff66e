import type { Mention } from '../mention.js';
import { inhabitants, longerNames, rewordings, travels, turnedNames } from './other-names.js';
import { bestSellers, bigEarners, soldMost, wares } from './leaders.js';
import { lightVerbs, ownProduct, participles } from './light-verbs.js';
import { nationalities } from './nationalities.js';
import { adjoiningPeriods, eachOfPeriod, placedPhrases, unquotedPieces } from './phrases.js';
import { qualifiedValues } from './qualified-values.js';
import { roles } from './roles.js';
import { roundabout } from './roundabout.js';
import type { Scene, Tie } from './scene.js';
import {
  describedNames,
  overshadowed,
  sharedEndings,
  shortNames,
  shortTables,
  tallies,
} from './short-names.js';
import { synonyms } from './synonyms.js';
import { takings } from './takings.js';
import { sharedNouns, usualFigures } from './usual-figures.js';
import { findTies, deeds } from './verbs.js';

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
  eachOfPeriod,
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
  turnedNames,
  qualifiedValues,
  takings,
  deeds,
  participles,
  usualFigures,
  sharedNouns,
  bestSellers,
  soldMost,
  bigEarners,
  wares,
  roles,
];

export function findHunches(scene: Scene): Hunches {
  const unnamed = roundabout(scene);
  const mentions = [...FINDERS.flatMap((find) => find(scene)), ...unnamed.mentions];
  const ties = [findTies(scene, mentions), lightVerbs(scene), ownProduct(scene), unnamed.ties];
  return { mentions, ties: ties.flat() };
}
