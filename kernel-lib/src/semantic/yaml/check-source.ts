import type { core, ZodType } from 'zod';
import { describeIssue, explainUnknownKeys } from './describe-issue.js';
import { projectError, type YamlPath, type YamlSource } from './yaml-source.js';

type Tree = Record<PropertyKey, unknown>;

/** Checks the data against a schema, which also settles whether `1.10` is a number or text. */
export function checkSource<T>(source: YamlSource, schema: ZodType<T>): T {
  let { data } = source;
  for (;;) {
    const result = schema.safeParse(data, { error: explainUnknownKeys });
    if (result.success) return result.data;
    const issues = result.error.issues;
    const reread = flatten(issues).reduce((tree, issue) => asMeant(tree, issue, source), data);
    if (reread === data) {
      const { path, cause, remedy } = describeIssue(issues, (at) => valueAt(data, at));
      throw projectError({ file: source.file, line: source.lineOf(path) }, cause, remedy);
    }
    data = reread;
  }
}

function flatten(issues: readonly core.$ZodIssue[], prefix: YamlPath = []): core.$ZodIssue[] {
  return issues.flatMap((issue) => {
    const path = [...prefix, ...issue.path];
    const inner = issue.code === 'invalid_union' ? flatten(issue.errors.flat(), path) : [];
    return [{ ...issue, path }, ...inner];
  });
}

/**
 * A key with no value is an absent key, and a scalar where text is wanted is the text as typed.
 * One of a few allowed numbers, such as a version, may be in quotes.
 */
function asMeant(data: unknown, issue: core.$ZodIssue, source: YamlSource): unknown {
  const { path } = issue;
  const value = valueAt(data, path);
  if (value === null && typeof path.at(-1) === 'string') return replaced(data, path, undefined);
  if (issue.code === 'invalid_value' && typeof value === 'string') {
    const meant = issue.values.find((each) => typeof each === 'number' && String(each) === value);
    return meant === undefined ? data : replaced(data, path, meant);
  }
  if (value !== null && typeof value !== 'number' && typeof value !== 'boolean') return data;
  const text = source.typedText(path);
  const wanted =
    issue.code === 'invalid_type'
      ? issue.expected === 'string'
      : issue.code === 'invalid_value' && issue.values.includes(text);
  return wanted && text ? replaced(data, path, text) : data;
}

function valueAt(data: unknown, path: YamlPath): unknown {
  return path.reduce((tree, key) => (tree as Tree | undefined)?.[key], data);
}

/** Copies along the path, as an anchor's value is shared by places that may want other types. */
function replaced(data: unknown, [key, ...rest]: YamlPath, value: unknown): unknown {
  if (key === undefined) return value;
  const child = replaced((data as Tree)[key], rest, value);
  if (Array.isArray(data)) return data.with(Number(key), child);
  const copy = { ...(data as Tree), [key]: child };
  if (child === undefined) Reflect.deleteProperty(copy, key);
  return copy;
}
