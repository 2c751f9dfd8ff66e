import { wordSet } from '../../protocol/index.js';
import { emptySurvey, type Survey, type TreeNode } from '../engine.js';
import { lowerAscii } from '../names.js';
import { child, children, namesOf, wordsOf, type Node } from './tree.js';

/** Left out: table functions, inline functions, time travel, JSON_TABLE and row patterns. */
export const ALLOWED_NODES = wordSet(`
  Token Name Column TablePath FunctionName QualifiedName
  QueryStatement With NamedQuery ColumnAliases QueryNoWith RowCount SetOperation SetQuantifier
  Subquery InlineTable QuerySpecification SelectList SelectItem SelectAllWithoutTable
  TableAllColumns WhereClause HavingClause SortItem GroupBy GroupingSet Rollup Cube
  MultipleGroupingSets GroupingOperation WindowDefinition WindowSpecification PartitionBy Over
  WindowFrame FrameExtent BoundedFrame UnboundedFrame CurrentRowBound
  JoinRelation JoinType JoinCriteria JoinColumnEquality SampledRelation SampleType AliasedRelation
  ParenthesizedRelation SubqueryRelation Lateral Unnest
  And Or LogicalNot Predicated Comparison ComparisonOperator QuantifiedComparison
  ComparisonQuantifier Between InList InSubquery Like NullPredicate DistinctFrom Exists
  Concatenation ArithmeticBinary ArithmeticUnary AtTimeZone TimeZoneInterval TimeZoneString
  NullLiteral BooleanLiteral BooleanValue IntegerLiteral DecimalLiteral DoubleLiteral BinaryLiteral
  BasicStringLiteral UnicodeStringLiteral Interval IntervalField TypeConstructor Parameter
  ParenthesizedExpression SubqueryExpression RowConstructor ArrayConstructor Subscript Dereference
  Lambda SimpleCase SearchedCase WhenClause Cast FunctionCall Filter NullTreatment Coalesce
  Extract Position Substring Trim TrimsSpecification Normalize NormalForm
  ListAgg ListAggOverflowBehavior ListAggCountIndication
  CurrentDate CurrentTime CurrentTimestamp LocalTime LocalTimestamp CurrentUser CurrentCatalog
  CurrentSchema
  JsonExists JsonValue JsonQuery JsonObject JsonArray JsonPathInvocation JsonValueExpression
  JsonRepresentation JsonArgument JsonExistsErrorBehavior JsonValueBehavior JsonQueryBehavior
  JsonQueryWrapperBehavior JsonObjectMember
  GenericType RowType RowField ArrayType LegacyArrayType LegacyMapType IntervalType DateTimeType
  TimeType DoublePrecisionType TypeParameter`);

/** The grammar's names for what a reader knows by another. */
const KNOWN_AS = new Map([
  ['RootQuery', 'InlineFunction'],
  ['TableName', 'TimeTravel'],
  ['PatternRecognition', 'MatchRecognize'],
]);

/** Visits every node, whatever its kind, so that no clause can hide anything. */
export function survey(tree: TreeNode): Survey {
  const found = emptySurvey();

  function visit(node: Node, outer: readonly string[]): void {
    found.nodeKinds.add(KNOWN_AS.get(node.kind) ?? node.kind);
    if (node.kind === 'AliasedRelation') recordRelation(node, outer, found);
    else recordNames(node, found);
    const clause = child(node, 'With');
    const own = children(clause, 'NamedQuery');
    const names = own.map((cte) => lowerAscii(namesOf(cte)[0] ?? ''));
    // A CTE sees those before it and, under RECURSIVE, itself. It never sees a later one.
    const itself = wordsOf(clause).includes('recursive') ? 1 : 0;
    own.forEach((cte, index) => visit(cte, [...outer, ...names.slice(0, index + itself)]));
    const ctes = clause ? [...outer, ...names] : outer;
    for (const part of node.parts) if (part !== clause) visit(part, ctes);
  }

  visit(tree as Node, []);
  return found;
}

function recordNames(node: Node, found: Survey): void {
  const path = namesOf(node);
  if (node.kind === 'Column' && path.length > 1) {
    found.qualifiedColumns.push({ node, path, location: node.location });
  }
  // With its catalog and schema, the name of a stored function is on no list.
  if (node.kind === 'FunctionName') found.calls.push({ name: path.join('.'), role: 'function' });
  if (node.kind === 'Parameter' || (node.kind === 'RowCount' && node.text === '?')) {
    found.parameters.add('?');
  }
}

function recordRelation(node: Node, ctes: readonly string[], found: Survey): void {
  const table = child(node, 'TablePath');
  const [path, [alias]] = [namesOf(table), namesOf(node)];
  const [name = '', more] = path;
  if (!table || (more === undefined && ctes.includes(lowerAscii(name)))) {
    found.derived.push({ alias: alias ?? name });
    return;
  }
  const renamesColumns = child(node, 'ColumnAliases') !== undefined;
  // TABLESAMPLE needs no care, because Trino samples a subquery as it does a table.
  found.tables.push({
    node,
    path,
    location: table.location,
    alias,
    renamesColumns,
    sampled: false,
  });
}
