const LONGEST_UNIT = 600;
// Honest SQL repeats short units (`NULL, NULL, …`) many times, and long ones only with differences.
const FEWEST_REPEATS = 4;
const SHORTEST_RUN = 240;

/** Whether the text ends in one passage written over and over, letter for letter. */
export function endsInLoop(text: string): boolean {
  const last = text.length - 1;
  for (let unit = 1; unit <= LONGEST_UNIT; unit++) {
    const needed = Math.max(SHORTEST_RUN, unit * FEWEST_REPEATS);
    if (needed > text.length) return false;
    let run = unit;
    while (run < needed && text[last - run] === text[last - run + unit]) run++;
    if (run === needed) return true;
  }
  return false;
}
