/** Where the command line and the launcher put their copies of the examples. */
export const EXAMPLES_FOLDER = 'askbook-examples';
