export const listOf = (option = '') => option.split(',').flatMap((item) => item.trim() || []);

/** The choices of an option such as `dmy,shipped=mdy`. One without a column is for all. */
export function choicesOf(option = ''): { column?: string; choice: string }[] {
  const choice =
    /(?:((?:[^=]|=(?![a-z]))+)=)??(dmy|mdy|ymd|point|comma|cr|dr|text|number|date1904|date)(?:,|$)/gy;
  return [...option.matchAll(choice)].map(([, column, choice = '']) => ({
    column: column?.trim().toLowerCase(),
    choice,
  }));
}

export function choiceFor(option: string | undefined, name: string): string | undefined {
  const choices = choicesOf(option);
  const own = choices.find(({ column }) => column === name.toLowerCase());
  return (own ?? choices.find(({ column }) => column === undefined))?.choice;
}

export function rangesOf(option: string | undefined): [first: number, last: number][] {
  if (option === 'all') return [[1, Infinity]];
  return listOf(option).map((range) => {
    const [first = 0, last = first] = range.split('-').map(Number);
    return [first, last];
  });
}
