import { z } from 'zod';
import { MAIL_OCCASIONS } from '../../egress/index.js';
import { AskbookError } from '../../protocol/index.js';
import { defineOperation } from '../operation.js';

const analysisInput = z.strictObject({
  out: z.string().optional().describe('The folder for the reports; default: askbook-reports'),
  baseline: z.string().optional().describe('The run to compare with: a name, a day or an id'),
  mail: z.boolean().optional().describe('Mail a summary, with both reports attached'),
  to: z.string().optional().describe("Mail these addresses, in place of the project's"),
  when: z.enum(MAIL_OCCASIONS).optional().describe('Mail always, on a change, or on red'),
  dryRun: z.boolean().optional().describe('Write the mail to a file, and keep no run'),
});

/** Nothing if no mail is asked for. */
function mailOptions({ mail, to, when, dryRun }: z.output<typeof analysisInput>) {
  if (mail || to) return { to: to || undefined, when, dryRun };
  if (when ?? dryRun)
    throw new AskbookError('usage', '--when and --dry-run are about the mail.', 'Add --mail.');
  return undefined;
}

const fullAnalysis = defineOperation({
  summary: 'Run the checks, sort the failures, look for fixes and write the two reports',
  example: 'analysis --baseline last-release',
  input: analysisInput,
  argument: '',
  permission: 'query',
  served: true,
  async checkAhead(workspace, input) {
    const mail = mailOptions(input);
    if (!mail) return;
    const { mailRoute } = await import('../reporting/index.js');
    await mailRoute(workspace, (await workspace.project()).settings.mail, mail);
  },
  async handle(workspace, input, run) {
    const { mailAnalysis, runAnalysis } = await import('../reporting/index.js');
    // A notebook's parameters are empty, rather than absent.
    const options = { out: input.out || undefined, baseline: input.baseline || undefined };
    const mail = mailOptions(input);
    if (mail) return mailAnalysis(workspace, run, { ...options, ...mail });
    return (await runAnalysis(workspace, run, options)).answer;
  },
});

export const analysis = { ...fullAnalysis, sessionOnly: true };
export const report = { ...fullAnalysis, example: 'report --out reports', commandOnly: true };

export const exportOperation = defineOperation({
  summary: 'Write a notebook as one HTML page, with its code hidden',
  example: 'export weekly.ipynb',
  input: z.strictObject({
    notebook: z.array(z.string().min(1)).length(1, 'expected one notebook'),
    out: z
      .string()
      .optional()
      .describe("The page to write; default: the notebook's name, as .html"),
    code: z.boolean().optional().describe('Show the code too'),
  }),
  argument: 'notebook',
  permission: 'configure',
  // The notebook may be one that a run has yet to write.
  async checkAhead({ cwd }, { notebook: [notebook = ''], out }) {
    const { pageFile } = await import('../reporting/index.js');
    pageFile(cwd, { notebook, out: out || undefined });
  },
  async handle(workspace, { notebook: [notebook = ''], out, code }) {
    const { exportNotebook } = await import('../reporting/index.js');
    return exportNotebook(workspace, { notebook, out: out || undefined, code });
  },
});
