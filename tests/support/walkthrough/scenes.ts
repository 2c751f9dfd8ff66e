/** What the walkthrough asks, and what it says beside each run. No result is written here. */
export const SCENES = [
  {
    id: 'question',
    title: 'A question',
    project: 'retail',
    question: 'revenue by region last month',
    says: 'The rules match each word to the project’s definitions and compile the SQL, so no language model is called. The card says how far to trust the figures, how the question was read, and what ran.',
    tries: ['Click a bar, or Tab to one and press Enter, to drill down.', 'Click the model pill.'],
  },
  {
    id: 'why',
    title: 'A why',
    project: 'retail',
    question: 'why did revenue drop in the West last month?',
    says: 'Askbook searches the dimensions for segments that moved unlike the rest, and tests each against its own noise. The example data has a planted cause, which the question does not name.',
    tries: ['Open the list of queries beneath the table to read each one.'],
  },
  {
    id: 'refusal',
    title: 'A refusal',
    project: 'retail',
    as: 'carol',
    question: 'Show West region revenue',
    says: 'The example’s user carol manages the East. Confined to her rows, this query would give zero, which would read as a fact. So Askbook refuses, with the cause and a remedy.',
    tries: [],
  },
  {
    id: 'pipeline',
    title: 'A pipeline run',
    project: 'vpn',
    question: 'Full Analysis',
    operation: 'analysis',
    says: 'On a VPN app’s telemetry, a Full Analysis runs the data checks, sorts the failures, ranks the findings and writes two reports. The same run can be scheduled and mailed.',
    tries: ['Press Stop, or Esc, while it runs.', 'Let it finish, and open the Action Plan.'],
  },
];
