import { createAnswer, type Answer, type RunOptions } from '../../protocol/index.js';
import { operations } from '../operations/index.js';
import type { OperationName } from '../session.js';
import type { Workspace } from '../workspace.js';
import { savePages } from './save-pages.js';
import { ServerClient } from './server-client.js';
import { UserLink } from './user-link.js';

export const openClient = async (...given: Parameters<typeof UserLink.open>) =>
  new ServerClient(await UserLink.open(...given));

function describeLogin({ link, account, notices }: UserLink): Answer {
  return createAnswer({
    text: account
      ? `Connected to ${link.label} as ${account.user}, with the role ${account.role}.`
      : `Connected to ${link.label}. Log in with %login NAME.`,
    notices,
  });
}

/** `input` has passed the operation's schema, which JSON alone could not tell: it has no NaN. */
export async function runOnServer(
  client: ServerClient,
  workspace: Workspace,
  { name, input }: { name: OperationName; input: Record<string, unknown> },
  run: RunOptions,
): Promise<Answer> {
  if (name === 'login') await client.user.logIn(input, run);
  if (name === 'logout') client.user.logOut();
  if (name === 'login' || name === 'logout' || name === 'connect')
    return describeLogin(client.user);
  if (name === 'model' && !input.name) {
    const model = await client.model(run.signal);
    return createAnswer({ model, text: `The server chooses: ${model?.name ?? 'no model'}.` });
  }
  const data = client.user.account?.data;
  const file = 'pins' in operations[name].input.shape && (await workspace.pinFile());
  if (file && data !== undefined) {
    const { withPins } = await import('./with-pins.js');
    return withPins(workspace, { file, data }, input, (sent) => client.run(name, sent, run));
  }
  const { out, ...rest } = input;
  const writesPages = name === 'analysis' || name === 'report';
  const answer = await client.run(name, writesPages ? rest : input, run);
  return writesPages && answer.pages ? savePages(answer, workspace.cwd, out) : answer;
}
