// What the commands print.

/** Remarks go to standard error, so that standard output stays one JSON value. */
export function note(text: string): void {
  console.error(`Note: ${text}`);
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value));
}

/** Prints rows of numbers, each under its heading, in aligned columns. */
export function printTable(rows: [heading: string, values: number[]][]): void {
  const width = Math.max(...rows.map(([heading]) => heading.length));
  for (const [heading, values] of rows) {
    const cells = values.map((value) => String(Math.round(10 * value) / 10).padStart(7));
    console.log(heading.padEnd(width) + cells.join(''));
  }
}
