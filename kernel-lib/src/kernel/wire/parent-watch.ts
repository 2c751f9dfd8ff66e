const CHECK_MS = 500;

/** Calls back once, when the process that started the kernel is gone. */
export function watchParent(onGone: () => void): void {
  const parent = process.ppid;
  // Jupyter may be a grandparent, behind a wrapper script. On Windows the variable is not a pid.
  const jupyter = process.platform === 'win32' ? 0 : Number(process.env.JPY_PARENT_PID);
  const timer = setInterval(() => {
    if (process.ppid === parent && ![parent, jupyter].some(isGone)) return;
    clearInterval(timer);
    onGone();
  }, CHECK_MS).unref();
}

function isGone(pid: number): boolean {
  try {
    if (pid > 0) process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
