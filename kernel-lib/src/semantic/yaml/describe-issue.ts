import type { core } from 'zod';
import { nearest } from '../nearest.js';
import type { YamlPath } from './yaml-source.js';

const KINDS: Readonly<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a set of keys and values',
  record: 'a set of keys and values',
};

/** Only while it parses does Zod tell which keys were allowed, so the remedy is made here. */
export function explainUnknownKeys(issue: core.$ZodRawIssue): string | undefined {
  if (issue.code !== 'unrecognized_keys') return undefined;
  const known = Object.keys((issue.inst as core.$ZodObject)._zod.def.shape);
  const meant = nearest(issue.keys[0] ?? '', known);
  return meant ? `Did you mean "${meant}"?` : `Remove it. The keys here are: ${known.join(', ')}.`;
}

export function describeIssue(
  issues: readonly core.$ZodIssue[],
  valueAt: (path: YamlPath) => unknown,
  prefix: YamlPath = [],
): { path: YamlPath; cause: string; remedy: string } {
  // A misspelt key is also a missing one, and the misspelling is the more useful to hear of.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const path = [...prefix, ...(issue?.path ?? [])];
  const key = path.findLast((step) => typeof step === 'string');
  const name = key === undefined ? 'The file' : `"${key}"`;
  const subject = typeof path.at(-1) === 'number' ? `An item of ${key ? name : 'the file'}` : name;
  const value = valueAt(path);

  if (issue?.code === 'unrecognized_keys') {
    const unknown = issue.keys[0] ?? '';
    const cause = `The key "${unknown}" is not supported here.`;
    return { path: [...path, unknown], cause, remedy: issue.message };
  }
  if (value === undefined && issue?.code !== 'custom') {
    return { path, cause: `${subject} is missing.`, remedy: 'Add it, with a value.' };
  }
  if (issue?.code === 'invalid_union' && issue.errors.length > 0) {
    const fits = (branch: readonly core.$ZodIssue[]) =>
      !branch.some((inner) => inner.code === 'invalid_type' && inner.path.length === 0);
    return describeIssue(issue.errors.find(fits) ?? issue.errors.flat(), valueAt, path);
  }
  if (issue?.code === 'invalid_type') {
    const kind = KINDS[issue.expected] ?? issue.expected;
    const remedies: Record<string, string> = {
      string: 'Put text in quotes when it holds ": " or starts with { or [.',
      array: 'Write it as [first, second], or one item to a line after "- ".',
    };
    const cause = `${subject} must be ${kind}, but is ${shown(value)}.`;
    return { path, cause, remedy: remedies[issue.expected] ?? `Change it to ${kind}.` };
  }
  if (issue?.code === 'invalid_value') {
    const remedy = `Use one of: ${issue.values.map(String).join(', ')}.`;
    return { path, cause: `${subject} cannot be ${shown(value)}.`, remedy };
  }
  const reason = (issue?.message ?? '').replace(/\.$/, '');
  return { path, cause: `${subject} is not valid: ${reason}.`, remedy: 'Correct it.' };
}

function shown(value: unknown): string {
  if (value === null) return 'empty';
  if (typeof value !== 'object') return JSON.stringify(value);
  return Array.isArray(value) ? 'a list' : 'a set of keys and values';
}
