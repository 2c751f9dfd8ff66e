import { splitName, type Column } from '../../protocol/index.js';
import type { Dimension, SemanticModel } from '../../semantic/index.js';
import { rowWords } from './names.js';
import { isTextual, type Field, type Relation } from './relation.js';
import type { Sample } from './sample.js';

const PEOPLE =
  'user|customer|client|employee|staff|person|people|patient|member|student|contact|owner|' +
  'guest|passenger|driver|subscriber|applicant|candidate|doctor|teacher|instructor|visitor';
const PERSON = new RegExp(`(${PEOPLE})$`);
const PERSONS_NAME = new RegExp(
  `(${PEOPLE}|first|last|middle|maiden|given|family|full|nick|sur)name$`,
);
const ENDINGS =
  /(email|emailaddress|phone|phonenumber|(cell|mobile|card|account|passport|licen[cs]e)(number|no)|address(line)?\d?|street(name)?|postalcode|postcode|zipcode|birthdate|dateofbirth|birthday|password(hash)?|(user|access|auth|session|device)token|(national|tax|device)id)$/;
const WORDS = /^(ssn|dob|fax|iban|ip|imei|zip|tel|passport|salary|fname|lname)$/;
const EMAIL = /^[^\s@]+@[^\s@]+\.[^\s@]+$/;

/** Whether the column is likely to identify a person or to be private to one. */
export function isPersonal(field: Field, relation: Relation, sample?: Sample): boolean {
  const { name, type } = field.column;
  if (type === 'boolean') return false;
  const noun = isTextual(field) ? relation.noun : undefined;
  if (soundsPersonal(name, noun) || soundsPersonal(field.joined, noun)) return true;
  return isTextual(field) && (sample?.values([field]).some((value) => EMAIL.test(value)) ?? false);
}

/** Marks by their names the likely personal dimensions of a model that has no such marks. */
export function markPersonal({ cubes }: SemanticModel): SemanticModel {
  const mark = (dimension: Dimension) => {
    const { name, column = name, type, cube } = dimension;
    const noun = type === 'string' ? rowWords(cube).join('') : undefined;
    const personal = type !== 'boolean' && [name, column].some((one) => soundsPersonal(one, noun));
    return { ...dimension, personal };
  };
  return { cubes: cubes.map((cube) => ({ ...cube, dimensions: cube.dimensions.map(mark) })) };
}

/** Whether a column's name alone marks it as personal. */
export function hasPersonalName({ name, type }: Column, table: string): boolean {
  const noun = type === 'text' ? rowWords(table).join('') : undefined;
  return type !== 'boolean' && soundsPersonal(name, noun);
}

/** `noun` says what the rows are, and is given only for text. */
function soundsPersonal(name: string, noun: string | undefined): boolean {
  const words = splitName(name);
  const joined = words.join('');
  if (ENDINGS.test(joined) || WORDS.test(words.at(-1) ?? '')) return true;
  return (
    noun !== undefined && (PERSONS_NAME.test(joined) || (joined === 'name' && PERSON.test(noun)))
  );
}
