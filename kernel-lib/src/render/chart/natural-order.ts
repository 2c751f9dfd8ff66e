const MONTHS =
  'january february march april may june july august september october november december';
const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday';
const RANGE =
  /^(?:([<≤]=?|under|below|less than)|[>≥]=?|over|above|more than)?\s*[[(]?[$€£]?(-?\d[\d,]*(?:\.\d+)?)(k?)\s*(?:(?:-|–|to|,)\s*[$€£]?-?\d[\d,.]*k?[\])]?|\+)?(?:\s*(?:min|minutes|hours|days|years|%))?$/i;
const QUARTER = /^(?:(\d{4})[ -]?)?[QWH](\d\d?)(?:[ -](\d{4}))?$/;

/** Each label's place, when the labels are months, weekdays, quarters or ranges of numbers. */
export function naturalOrder(labels: readonly string[]): number[] | undefined {
  for (const place of [among(MONTHS), among(WEEKDAYS), quarter, range]) {
    const placeOf = (label: string) => (label === 'NULL' ? Number.MAX_VALUE : place(label.trim()));
    if (labels.every((label) => !Number.isNaN(placeOf(label)))) {
      // Bare numbers may be codes, which have no order to keep.
      return labels.every((label) => /^(\d+|NULL)$/.test(label)) ? undefined : labels.map(placeOf);
    }
  }
  return undefined;
}

function among(list: string): (label: string) => number {
  const names = list.split(' ');
  return (label) => {
    const at = names.findIndex((name) => [name, name.slice(0, 3)].includes(label.toLowerCase()));
    return at < 0 ? NaN : at;
  };
}

function quarter(label: string): number {
  const [, before, part, after] = QUARTER.exec(label) ?? [];
  return Number(before ?? after ?? 0) * 100 + Number(part);
}

function range(label: string): number {
  const [, below, start, thousands] = RANGE.exec(label) ?? [];
  return Number(start?.replaceAll(',', '')) * (thousands ? 1000 : 1) - (below ? 1e-6 : 0);
}
