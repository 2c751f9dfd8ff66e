export { diskFull, isDiskFull, throwIfDiskFull } from './disk-full.js';
export { withFileLock } from './file-lock.js';
export { writeNewFiles, type NewFile } from './new-files.js';
export { packageFile, packageRoot } from './package-file.js';
export { replaceFile } from './replace-file.js';
