import { wordSet } from '../../protocol/index.js';

const KEYWORDS = `select from where group by having order limit offset fetch first last next only
with recursive materialized as on using join inner left right full outer cross natural lateral semi
anti union intersect except all any some distinct and or not in is null true false between like
ilike escape exists case when then else end asc desc nulls over partition window filter within rows
row range groups unbounded preceding following current qualify exclude values ties at zone for
create table cast coalesce nullif greatest least extract position substring trim both leading trailing
current_date current_timestamp`;

const TYPES = `int integer bigint smallint hugeint numeric decimal double precision real float text
varchar char character varying boolean bool date time timestamp timestamptz without interval json
jsonb uuid blob bytea list struct map other`;

const DATE_PARTS = `year isoyear quarter month week day hour minute second epoch dow isodow doy`;

export const TYPE_WORDS = wordSet(TYPES);

/** Words of the language itself, which say nothing about the data. */
export const SQL_WORDS = wordSet(`${KEYWORDS} ${TYPES} ${DATE_PARTS}`);

/** The one kind of string that is no value: `'month'`, or `'3 days'`. */
export const DATE_PART_LITERAL = new RegExp(
  `^'(\\d{1,2} )?(${DATE_PARTS.replaceAll(' ', '|')})s?'$`,
);
