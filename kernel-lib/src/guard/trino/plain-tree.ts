import { ParserRuleContext, TerminalNode, type ParseTree } from 'antlr4ng';
import { wordSet } from '../../protocol/index.js';
import { unquoted } from '../text/tokens.js';
import { leaf, node, operands, selectAllFrom, token, type Node } from './tree.js';

/** Rules that add nothing where they have a single part. */
const WRAPPERS = wordSet(`
  RootQuery QueryTermDefault QueryPrimaryDefault RelationDefault SampledRelation PatternRecognition
  ExpressionSourceTable TableName TableOrViewName Expression Predicated ValueExpressionDefault
  NumericLiteral StringLiteral IntervalLiteral ColumnReference JoinColumnReference GroupingTerm
  SelectLiteralColumnName SelectExpressionColumnName SingleGroupingSet GroupingSet PartitionBy
  LimitRowCount`);

const LITERALS = wordSet('IntegerLiteral DecimalLiteral DoubleLiteral RowCount');

const PATHS = new Map([
  ['ColumnRef', 'Column'],
  ['ColumnName', 'Column'],
  ['TableRef', 'TablePath'],
  ['ViewRef', 'TablePath'],
  ['FunctionName', 'FunctionName'],
]);

/** ANTLR's tree as plain data, which the passes can walk and compare. */
export function plainTree(root: ParseTree, sql: string, kinds: ReadonlyMap<unknown, string>): Node {
  // ANTLR counts code points.
  const offsets = [0];
  for (const character of sql) offsets.push((offsets.at(-1) ?? 0) + Buffer.byteLength(character));

  function convert(tree: ParseTree): Node {
    if (!(tree instanceof ParserRuleContext)) {
      const start = tree instanceof TerminalNode ? tree.symbol.start : 0;
      return { ...token(tree.getText().toLowerCase()), location: offsets[start] };
    }
    const kind = kinds.get(tree.constructor) ?? 'Unknown';
    const { children, start } = tree;
    const location = offsets[start?.start ?? 0];
    const text = () => tree.getText();
    if (kind === 'UnquotedIdentifier') return { ...leaf('Name', text()), location };
    if (kind === 'QuotedIdentifier') return { ...leaf('Name', unquoted(text())), location };
    if (kind === 'BasicStringLiteral') return leaf(kind, unquoted(text()));
    if (LITERALS.has(kind)) return { ...leaf(kind, text()), location };
    return shaped({ kind, parts: (children ?? []).map(convert), location });
  }
  return convert(root);
}

function shaped(rule: Node): Node {
  const { kind, parts } = rule;
  const [first, second] = parts;
  if (first && !second && WRAPPERS.has(kind)) return first;
  const path = PATHS.get(kind);
  if (path) {
    const names = operands(first?.kind === 'QualifiedName' && !second ? first : rule);
    return { ...rule, kind: path, parts: names };
  }
  if (kind === 'AliasedRelation') return { ...rule, parts: operands(rule) };
  // `TABLE t` is short for `SELECT * FROM t`.
  return kind === 'Table' && second ? selectAllFrom(node('AliasedRelation', second)) : rule;
}
