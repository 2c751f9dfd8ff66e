import type { Column } from '../../../protocol/index.js';

export function numberColumn(name: string, parts: Partial<Column> = {}): Column {
  const { title, format, currency, unit } = parts;
  const meanings = { title, format, currency, unit, role: parts.role ?? 'figure' };
  return { name, type: 'number', nativeType: 'double', ...meanings };
}

export function shareColumn(name: string, title: string): Column {
  return numberColumn(name, { title, format: 'percent' });
}
