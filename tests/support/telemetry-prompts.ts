import { fileURLToPath } from 'node:url';
import { targetsOf } from '../../kernel-lib/src/grounding/index.js';
import { definitionText } from '../../kernel-lib/src/semantic/index.js';
import { openSession } from '../../kernel-lib/src/session/index.js';
import { Workspace } from '../../kernel-lib/src/session/workspace.js';
import { startScriptedModel } from './scripted-model.js';

/** Questions, and the definitions that each cannot be answered without. Model-labelled. */
const NEEDS = {
  'Is the success rate worse in Pakistan than elsewhere?': ['connection_success_rate', 'country'],
  'Which providers have a failure rate above the overall one?': [
    'connection_failure_rate',
    'isp_asn',
  ],
  'How many attempts really failed on Android, leaving out the ones people gave up on?': [
    'failed',
    'platform',
  ],
  'Does a weak signal go with slower connecting?': ['signal_strength_dbm', 'connect_time_ms'],
  'What share of sessions dropped within a minute?': ['dropped', 'duration_seconds'],
  'Which error codes became more common after the 15th?': ['error_code'],
  'How many people used both WireGuard and OpenVPN?': ['protocol', 'user_token'],
  'Do overloaded servers have more timeouts?': ['server_load_pct', 'timeout_rate'],
  'What is the p95 connect time for premium users on cellular?': [
    'p95_connect_time',
    'plan',
    'network_type',
  ],
  'How much traffic did the busiest data center carry?': ['data_transferred', 'server_city'],
  'How late do records arrive?': ['received_at'],
  'Do users who retry end up succeeding?': ['retry_count', 'successful'],
  'At which stage do failures happen on each OS version?': [
    'failure_stage',
    'os_version',
    'failed',
  ],
  'Is packet loss higher with the kill switch on?': ['packet_loss_ratio', 'kill_switch_enabled'],
};

/** The first prompt of each question on the telemetry example, and what it would be with every definition. */
export async function telemetryPrompts() {
  const server = await startScriptedModel(() => 'SELECT NULL');
  const project = fileURLToPath(new URL('../../semantic/vpn', import.meta.url));
  const options = { project, env: { ...process.env, ASKBOOK_MODEL: undefined, ...server.env } };
  const [session, workspace] = [openSession(options), new Workspace(options)];
  try {
    const knowledge = await (await workspace.subject()).knowledge();
    const definitions = new Map(
      knowledge.model.cubes
        .flatMap(targetsOf)
        .map((target) => [target.name, definitionText(target, knowledge)]),
    );
    const prompts = [];
    for (const [question, needs] of Object.entries(NEEDS)) {
      server.requests.length = 0;
      await session.run('ask', { question, generate: true });
      const sent = server.requests[0]?.text ?? '';
      const unsent = [...definitions.values()].filter((text) => text && !sent.includes(text));
      const lost = needs.filter((name) => !sent.includes(definitions.get(name)));
      prompts.push({ question, sent, full: [sent, ...unsent].join('\n'), lost });
    }
    return prompts;
  } finally {
    await Promise.all([session.close(), workspace.close(), server.close()]);
  }
}
