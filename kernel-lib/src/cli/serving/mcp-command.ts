import { Command } from 'commander';
import { errorAnswer, type SessionOptions } from '../../session/index.js';
import { stopSignal, type LoadServer } from './serve-command.js';
import { withSessionOptions } from '../session-options.js';

export function mcpCommand(loadServer: LoadServer): Command {
  const command = new Command('mcp').description(
    "Serve the project's data to one MCP client, on standard input and output",
  );
  for (const option of withSessionOptions(new Command()).options)
    if (option.long !== '--json') command.addOption(option);
  return command.action(async (given: SessionOptions) => {
    const log = (line: string) => process.stderr.write(line);
    const server = await (
      await loadServer()
    )
      .serveMcp({ ...given, log })
      .catch((error: unknown) => {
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
