/** A node of `json_serialize_sql`'s output, with the fields that the guard reads by name. */
export interface Node {
  /** Set on expressions only. */
  readonly class?: string;
  readonly type?: string;
  readonly alias?: string;
  readonly query_location?: number;
  readonly qualified_name?: { readonly path?: readonly string[] };

  // Queries
  readonly cte_map?: { readonly map?: readonly { readonly key: string; readonly value: Node }[] };
  readonly query_node?: Node;
  readonly cte_name?: string;
  readonly aliases?: readonly string[];
  readonly modifiers?: readonly Node[];
  readonly select_list?: readonly Node[];
  readonly from_table?: Node;
  readonly where_clause?: Node;
  readonly group_expressions?: readonly Node[];
  readonly aggregate_handling?: string;
  readonly having?: Node;
  readonly qualify?: Node;
  readonly setop_type?: string;
  readonly orders?: readonly Node[];
  readonly limit?: Node;
  readonly limit_type?: string;
  readonly offset?: Node;

  // FROM entries
  readonly column_name_alias?: readonly string[];
  readonly sample?: object;
  readonly at_clause?: object;
  readonly subquery?: { readonly node: Node };
  readonly query?: Node;
  readonly function?: Node;
  readonly values?: readonly (readonly Node[])[];
  readonly join_type?: string;
  readonly ref_type?: string;
  readonly condition?: Node;
  readonly using_columns?: readonly string[];
  readonly source?: Node;
  readonly aggregates?: readonly Node[];
  readonly groups?: readonly string[];
  readonly pivots?: readonly {
    readonly pivot_expressions?: readonly Node[];
    readonly entries?: readonly { readonly star_expr?: Node }[];
  }[];

  // Expressions
  readonly left?: Node;
  readonly right?: Node;
  readonly child?: Node;
  readonly children?: readonly Node[];
  readonly expression?: Node;
  readonly literal?: { readonly kind: string; readonly text?: string };
  readonly identifier?: string;
  readonly index?: number;
  readonly column_names?: readonly string[];
  readonly function_name?: string;
  readonly is_operator?: boolean;
  readonly arguments?: readonly Node[];
  readonly distinct?: boolean;
  readonly filter?: Node;
  readonly filter_expr?: Node;
  readonly order_bys?: Node;
  readonly partitions?: readonly Node[];
  readonly type_expr?: { readonly type_name?: string };
  readonly case_checks?: readonly { readonly when_expr: Node; readonly then_expr: Node }[];
  readonly else_expr?: Node;
  readonly input?: Node;
  readonly lower?: Node;
  readonly upper?: Node;
  readonly subquery_type?: string;
  readonly comparison_type?: string;
  readonly lhs?: Node;
  readonly expr?: Node;
  readonly syntax_type?: string;
  readonly relation_name?: string;
  readonly exclude_list?: readonly string[];
  readonly qualified_exclude_list?: readonly { readonly column: string }[];
  readonly replace_list?: readonly { readonly key: string; readonly value: Node }[];
  readonly rename_list?: readonly { readonly key: { column: string }; readonly value: string }[];
}

/** "No location" is the largest uint64, which JSON.parse rounds: so trees are never written back. */
export function locationOf({ query_location: location }: Node): number | undefined {
  return Number.isSafeInteger(location) ? location : undefined;
}

export function pathOf(node: Node): readonly string[] {
  return node.qualified_name?.path ?? [];
}
