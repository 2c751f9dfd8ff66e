/** The rows with their ratios. Those that failed come first. */
export function worstFirst(rows) {
  const rank = ({ ratio }) => ratio ?? Number.MAX_VALUE;
  return rows
    .map((row) => (row.error ? row : { ...row, ratio: row.askbook / row.peer }))
    .sort((one, other) => rank(other) - rank(one));
}

const figure = (value, unit) =>
  `${value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 1 : 0 })} ${unit}`;

/** As Markdown. */
export function printTable(rows) {
  const lines = [
    ['Feature', 'Through', 'Input', 'Askbook', 'Peer', 'Ratio', 'Runs', 'Beside'],
    ...rows.map(({ feature, through, input, peerName = '', error, unit, ...row }) => [
      ...[feature, through, input],
      ...(error
        ? ['failed', '', '', '']
        : [figure(row.askbook, unit), figure(row.peer, unit), row.ratio.toFixed(2), `${row.runs}`]),
      peerName,
    ]),
  ];
  const widths = lines[0].map((_, at) => Math.max(...lines.map((line) => line[at].length)));
  const rule = widths.map((width) => '-'.repeat(width));
  for (const line of lines.toSpliced(1, 0, rule))
    console.log(`| ${line.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |`);
}
