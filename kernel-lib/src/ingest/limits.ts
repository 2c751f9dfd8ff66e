const GIB = 2 ** 30;

/** What a file may hold. docs/files.md states the same figures. */
export const LIMITS = {
  textBytes: 8 * GIB,
  /** Workbook readers hold a sheet's markup in one string, which cannot be longer. */
  workbookPartBytes: 500 * 2 ** 20,
  workbookBytes: GIB,
  workbookHeapBytes: 4 * GIB,
  jsonDocumentBytes: GIB,
  columns: 4096,
  files: 1000,
  /** Rows that might be totals, headings or notes, and so are weighed one by one. */
  suspectRows: 500_000,
} as const;

/** A table's layout is found from this many of its first rows. */
export const SAMPLE_ROWS = 2000;
