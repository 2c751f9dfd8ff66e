const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Turns Ctrl-C, a kill or a closed terminal into an abort, so that children are ended first. */
export function watchStopSignals() {
  const controller = new AbortController();
  const stop = () => controller.abort();
  for (const name of STOP_SIGNALS) process.on(name, stop);
  return {
    signal: controller.signal,
    release: () => {
      for (const name of STOP_SIGNALS) process.off(name, stop);
    },
  };
}
