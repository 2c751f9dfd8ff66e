import { element } from '../element.js';

export type CatalogRecord = Partial<Record<string, string>>;

export interface Branch {
  readonly label: string;
  readonly record?: CatalogRecord;
  readonly children: Branch[];
}

/** Groups, then their members. A record with a `parent` goes beneath the member of that name. */
export function catalogTree(records: readonly CatalogRecord[], search: string): Branch[] {
  const fold = (text: string) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const words = fold(search).split(/\s+/).filter(Boolean);
  const groups: Branch[] = [];
  const branches = new Map<string, Branch>();
  const branch = (within: Branch[], key: string, label: string, record?: CatalogRecord) => {
    const found = branches.get(key) ?? { label, record, children: [] };
    if (!branches.has(key)) within.push(found);
    branches.set(key, found);
    return found.children;
  };
  for (const record of records) {
    const { group = '', parent = '', name = '', description = '', synonyms = '' } = record;
    const text = fold([parent, name, description, synonyms].join(' '));
    if (!words.every((word) => text.includes(word))) continue;
    const members = branch(groups, group, group);
    if (parent)
      branch(members, `${group}\n${parent}`, parent).push({ label: name, record, children: [] });
    else branch(members, `${group}\n${name}`, name, record);
  }
  return groups;
}

export function branchLabel({ label, record, children }: Branch): HTMLElement {
  const { detail = '', description = '' } = record ?? {};
  return element(
    'span',
    { class: 'abx-branch', title: description },
    element('span', { dir: 'auto' }, label),
    element('span', { class: 'abx-detail' }, detail || String(children.length || '')),
    description !== '' && element('span', { class: 'abx-description', dir: 'auto' }, description),
  );
}
