export { joinCheckSql, keyCheckSql } from './check-sql.js';
export { compile, type CompiledQuery } from './compile/compile.js';
export { factRows, type FactRows, type FactTerm } from './compile/fact-rows.js';
export {
  Pipeline,
  type RowColumn,
  type Source,
  type SourceKey,
  type SourceValue,
} from './compile/pipeline.js';
export type { CompileContext } from './compile/select.js';
export type { PlanLimits } from './compile/small-groups.js';
export type { CompiledColumn } from './compile/value.js';
export { addDays, datesText, isIsoDate } from './dates.js';
export { definitionSql, joinSql } from './definition-sql.js';
export { definitionText } from './definition-text.js';
export { describeQuery } from './describe-query.js';
export { counted, firstOf, listed, percent } from './figure-words.js';
export { importModel } from './import/index.js';
export { inferredMeanings } from './inferred-meanings.js';
export { joinPath, leadsToOne, type JoinStep } from './join-path.js';
export { loadModel, parseCubes } from './load/load-model.js';
export { cubeOf, cubeTable, findCube, findMember, membersOf, type AnyMember } from './lookup.js';
export type * from './metric-query.js';
export type * from './model.js';
export { nearest } from './nearest.js';
export type { Schema } from './sql/expression.js';
export { dependenciesOf, directDependencies } from './sql/references.js';
export { isName, nameOf, spell, tokenize, type Token } from './sql/tokens.js';
export { inTableTerms } from './table-terms.js';
export { capitalized, inSentence, lowerFirst, titleOf } from './wording.js';
export { cubeFiles } from './write-cubes.js';
export { nameSupply } from './write-names.js';
export { checkSource } from './yaml/check-source.js';
export { readSource, readYaml } from './yaml/read-yaml.js';
export { ofKnownVersion, parseSource, projectError, type YamlSource } from './yaml/yaml-source.js';
export { flattened, innerQueries, isSimple, withValues } from './query-parts.js';
