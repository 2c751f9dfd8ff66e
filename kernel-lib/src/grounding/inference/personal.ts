import { nameWords } from './names.js';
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
  if (field.column.type === 'boolean') return false;
  const words = nameWords(field.column.name);
  const name = words.join('');
  if (ENDINGS.test(name) || WORDS.test(words.at(-1) ?? '') || WORDS.test(field.joined)) return true;
  if (!isTextual(field)) return false;
  if (PERSONS_NAME.test(name) || (field.joined === 'name' && PERSON.test(relation.noun)))
    return true;
  return sample?.values([field]).some((value) => EMAIL.test(value)) ?? false;
}
