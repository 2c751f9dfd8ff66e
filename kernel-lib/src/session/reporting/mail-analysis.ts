import { dirname, join } from 'node:path';
import { z } from 'zod';
import { loadMailer, mailbox, recipients, smtpServer, type Letter } from '../../egress/index.js';
import type { MAIL_OCCASIONS } from '../../egress/index.js';
import { AskbookError, problemAnswer, type Answer } from '../../protocol/index.js';
import { checksum } from '../checksum.js';
import type { OperationRun } from '../operation.js';
import { place } from '../files/paths.js';
import { parseInput } from '../parse-input.js';
import type { Project } from '../project.js';
import type { Workspace } from '../workspace.js';
import { runAnalysis, type AnalysisOptions, type AnalysisOutcome } from './run-analysis.js';
import { writePage } from './write-page.js';

interface MailOptions {
  readonly to?: string | undefined;
  readonly when?: (typeof MAIL_OCCASIONS)[number] | undefined;
  readonly dryRun?: boolean | undefined;
}

/** The run is kept only once the mail is out, so that a change which was not told is told next time. */
export async function mailAnalysis(
  workspace: Workspace,
  run: OperationRun,
  { to, when, dryRun, ...options }: AnalysisOptions & MailOptions,
): Promise<Answer> {
  const { mail } = (await workspace.connectionWithData(run)).project.settings;
  const { people, server } = await mailRoute(workspace, mail, { to, dryRun });
  const occasion = when ?? mail.when;
  // Or else an analysis by hand, or one for other recipients, would use the news up.
  const addresses = people.to.map(({ address }) => address.toLowerCase()).sort();
  const audience = checksum(addresses.join(), 16);
  const newsFor = occasion === 'change' ? audience : undefined;
  const outcome = await runAnalysis(workspace, run, { ...options, newsFor, keep: false });
  const { answer, changed, state, files } = outcome;
  const adding = (text: string, mailed: boolean): Answer => ({
    ...answer,
    text: `${answer.text}\n${text}`,
    figures: { ...answer.figures, mailed },
  });

  const whyNot = {
    always: false,
    change: !changed && 'nothing has changed',
    red: state !== 'red' && 'no check is red',
  }[occasion];
  if (whyNot) {
    if (server) await outcome.keep(newsFor);
    return adding(`No mail is sent, because ${whyNot}.`, false);
  }
  const letter = { ...people, ...(await contentOf(outcome, mail.subject)) };
  const whom = letter.to.map(({ address }) => address).join(', ');
  const { composeMail, sendMail } = await loadMailer();
  if (!server) {
    const file = join(dirname(files.comparison.path), 'mail.eml');
    const text = (await composeMail(letter)).toString();
    if (answer.pages) {
      const pages = [...answer.pages, { name: 'mail.eml', text }];
      return { ...adding(`Dry run: the mail to ${whom} is not sent.`, false), pages };
    }
    await writePage(file, text);
    return adding(`Dry run: the mail to ${whom} is in ${place(workspace.cwd, { file })}.`, false);
  }
  run.onEvent?.({ kind: 'step', label: 'Sending the mail' });
  await run.recordAhead?.('mail', addresses);
  try {
    await sendMail(letter, server, run);
  } catch (error) {
    if (!(error instanceof AskbookError)) throw error;
    return problemAnswer(error.problem, { notices: [answer.text] });
  }
  await outcome.keep(audience);
  return adding(`Mailed to ${whom}.`, true);
}

/** Who sends the mail, to whom, and through which server. A dry run has none. */
export async function mailRoute(
  workspace: Workspace,
  mail: Project['settings']['mail'],
  { to, dryRun }: MailOptions,
) {
  if (to !== undefined && (await workspace.access())) {
    const cause = "A user of the project's policies may mail only the project's own recipients.";
    throw new AskbookError('not-permitted', cause, 'Leave out --to.');
  }
  const people = peopleOf(mail, to, workspace.env);
  return { people, server: dryRun ? undefined : smtpServer(workspace.env) };
}

function peopleOf(
  mail: Project['settings']['mail'],
  to: string | undefined,
  env: NodeJS.ProcessEnv,
) {
  const remedy =
    'Set `from` and `to` under `mail` in askbook.yaml, or give --to and set SMTP_FROM.';
  const given = parseInput(
    z.object({ to: recipients.optional(), SMTP_FROM: mailbox.optional() }),
    { to, SMTP_FROM: env.SMTP_FROM || undefined },
    remedy,
  );
  const people = { from: given.SMTP_FROM ?? mail.from, to: given.to ?? mail.to };
  if (people.from && people.to) return { from: people.from, to: people.to };
  throw new AskbookError('usage', `The mail has no ${people.to ? 'sender' : 'recipient'}.`, remedy);
}

async function contentOf(
  outcome: AnalysisOutcome,
  opening: string | undefined,
): Promise<Omit<Letter, 'from' | 'to'>> {
  const { html, text, images } = await outcome.summary();
  const { actionPlan, comparison } = outcome.files;
  return {
    subject: [opening, outcome.headline].filter(Boolean).join(' '),
    html,
    text,
    attachments: [
      ...images.map(({ png, ...image }) => ({ ...image, content: png })),
      ...[actionPlan, comparison].map((file) => ({ filename: file.name, content: file.html })),
    ],
  };
}
