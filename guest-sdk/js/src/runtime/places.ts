// Takes places in the bundle back to the author's files. The build uses this too, for an exception at the top level.

/** For each line of the bundle that is the author's: its column, file, line and column, again and again, all from 0. */
export interface Places {
  files: string[];
  lines: Record<number, string>;
}

const FRAME = /^\s*at (?:(.*?) \()?componentize-qjs:user\.js:(\d+):(\d+)\)?$/;
const ANY_FRAME = /^\s+at .*(?:\(native\)|<input>|componentize-qjs:)/;

function find({ files, lines }: Places, line: number, column: number): string | undefined {
  const numbers = lines[line - 1]?.split(",").map(Number);
  if (!numbers) return undefined;
  let at = 0;
  while (at + 4 < numbers.length && numbers[at + 4]! < column) at += 4;
  return `${files[numbers[at + 1]!]}:${numbers[at + 2]! + 1}:${numbers[at + 3]! + 1}`;
}

/** The place of the first frame of a stack that is the author's. */
export function innermost(places: Places, stack: string): string | undefined {
  for (const row of stack.split("\n")) {
    const [, , line, column] = FRAME.exec(row) ?? [];
    const place = line === undefined ? undefined : find(places, Number(line), Number(column));
    if (place !== undefined) return place;
  }
  return undefined;
}

/** The text, with the frames of any stack in it as the author's files have them, and without those of the SDK. */
export function translate(places: Places, text: string): string {
  const translated = text.split("\n").flatMap((row) => {
    if (!ANY_FRAME.test(row)) return [row];
    const [, name, line, column] = FRAME.exec(row) ?? [];
    const place = line === undefined ? undefined : find(places, Number(line), Number(column));
    if (place === undefined) return [];
    return [name && name !== "<anonymous>" ? `    at ${name} (${place})` : `    at ${place}`];
  });
  return translated.join("\n").trimEnd();
}
