import { Command } from 'commander';
import { errorAnswer, type SessionOptions } from '../../session/index.js';
import type { LoadServer } from './serve-command.js';
import { withSessionOptions } from '../session-options.js';
import { stopSignal } from './stop-signal.js';

export function mcpCommand(loadServer: LoadServer): Command {
  const command = new Command('mcp').description(
    "Serve the project's data to one MCP client, on standard input and output",
  );
  return withSessionOptions(command, ['--json']).action(async (given: SessionOptions) => {
    const log = (line: string) => process.stderr.write(line);
    const servers = await loadServer();
    const server = await servers.serveMcp({ ...given, log }).catch((error: unknown) => {
      // Standard output belongs to the protocol.
      log(`${errorAnswer(error).text}\n`);
      process.exitCode = 2;
    });
    if (!server) return;
    await Promise.race([
      stopSignal(),
      new Promise((left) => process.stdin.once('end', left).once('close', left)),
    ]);
    await server.close();
  });
}
