#!/usr/bin/env node

async function startKernel(connectionFile: string): Promise<void> {
  await (await import('./kernel/index.js')).startKernel(connectionFile);
}

async function run([, , command, file = '-']: readonly string[]): Promise<void> {
  // A kernel does not wait for the command line to load. That is only needed to report its failure.
  const kernel = command === 'kernel' && !file.startsWith('-') ? startKernel(file) : undefined;
  await kernel?.catch(() => undefined);
  const { main } = await import('./cli/index.js');
  await main(
    process.argv,
    (connectionFile) => kernel ?? startKernel(connectionFile),
    () => import('./server/index.js'),
  );
}

void run(process.argv);
