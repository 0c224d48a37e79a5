import { host } from "../host";
import { callable } from "../host/checks";
import { call, whileRunning } from "../runtime/call";
import type { Fields } from "../schema/layout";
import { handBack, lend, type Loan } from "../schema/loans";
import type { Column } from "./terms";
import { generateWalk, type Walk } from "./walk";

/**
 * The entities that match, each as a `Row` with an item for each term. It may be walked many times, and inside another
 * walk.
 */
export class Query<Row extends unknown[]> {
  readonly #system: number;
  readonly #index: number;
  readonly #slots: readonly (Column | undefined)[];
  readonly #writes: boolean;
  /** By the source of their callbacks, which are new functions in each call. */
  readonly #walks = new Map<string, Walk>();
  #isWalked = false;
  /** Hands back the rows that are out. */
  #release: (() => void) | undefined;

  /** @internal */
  constructor(system: number, index: number, slots: readonly (Column | undefined)[]) {
    this.#system = system;
    this.#index = index;
    this.#slots = slots;
    this.#writes = slots.some((slot) => slot?.isWritten);
  }

  /** Calls `visit` for each entity. This is the fastest walk, above all if `visit` only uses its parameters' fields. */
  forEach(visit: (...row: Row) => void): void {
    const counts = this.#begin();
    if (counts.length === 0) return;
    const source = callable(visit).toString();
    const walk = this.#walks.get(source) ?? this.#walks.set(source, generateWalk(this.#slots, source)).get(source)!;
    const { columns } = walk;
    this.#isWalked = this.#writes;
    try {
      for (let batch = 0; batch < counts.length; batch++) {
        const buffers = [];
        for (let at = 0; at < columns.length; at++) buffers.push(this.#read(batch, columns[at]!));
        try {
          walk.run(visit, counts[batch]!, walk.needsEntities && host.batches.entities(this.#index, batch), buffers);
        } finally {
          for (let at = 0; at < columns.length; at++) this.#handBack(batch, columns[at]!, buffers[at]);
        }
      }
    } finally {
      this.#isWalked = false;
    }
  }

  /** For `for...of`, which can `break` and `return`. Changes are handed back when the loop ends. */
  *[Symbol.iterator](): Iterator<Row> {
    const rows = this.rows();
    this.#isWalked = this.#writes;
    try {
      yield* rows;
    } finally {
      this.#isWalked = false;
      this.#release?.();
    }
  }

  /**
   * All rows as an array, to sort, filter or go over many times. Changes are handed back at the next walk, or when the
   * system returns.
   */
  rows(): Row[] {
    return this.#take(this.#begin());
  }

  /** The first row, for a query that has at most one: the player, say. Changes are handed back as with `rows`. */
  first(): Row | undefined {
    return this.#begin().length > 0 ? this.#take([1])[0] : undefined;
  }

  /** How many entities match. In a parallel system, the first query counts its one batch. */
  count(): number {
    whileRunning(this.#system, "a query");
    return host.batches.rows(this.#index).reduce((sum, rows) => sum + rows, 0);
  }

  /** Whether no entity matches. */
  isEmpty(): boolean {
    return this.count() === 0;
  }

  #begin(): number[] {
    if (call.system !== this.#system) whileRunning(this.#system, "a query");
    if (this.#isWalked)
      throw new Error("a query that writes cannot be walked inside its own walk; take a second one that only reads");
    this.#release?.();
    return host.batches.rows(this.#index);
  }

  #read(batch: number, { index, isOptional }: Column): Uint8Array | undefined {
    return isOptional && !host.batches.has(this.#index, batch, index)
      ? undefined
      : host.batches.read(this.#index, batch, index);
  }

  #handBack(batch: number, { index, isWritten }: Column, bytes: Uint8Array | undefined): void {
    if (isWritten && bytes) host.batches.write(this.#index, batch, index, bytes);
  }

  /** So many rows from the start of each batch. */
  #take(counts: number[]): Row[] {
    const rows: unknown[][] = [];
    const out: (() => unknown[])[] = [];
    counts.forEach((count, batch) => {
      const columns = this.#slots.map((column) =>
        column ? this.#values(batch, column, count, out) : host.batches.entities(this.#index, batch),
      );
      for (let row = 0; row < count; row++) {
        const items = [];
        for (let at = 0; at < columns.length; at++) items[at] = columns[at]![row];
        rows.push(items);
      }
    });
    if (out.length > 0) {
      this.#release = () => {
        this.#release = undefined;
        // One value of a wrong type must not cost the others their changes, if the author catches the error.
        const errors = out.flatMap((end) => end());
        if (errors.length > 0) throw errors[0];
      };
      call.pending.push(() => {
        // A loop that waits in an async function is not walking.
        this.#isWalked = false;
        this.#release?.();
      });
    }
    return rows as Row[];
  }

  /** What cannot be changed any more is frozen, so that no change is lost in silence. */
  #values(batch: number, column: Column, count: number, out: (() => unknown[])[]): unknown[] {
    const { layout, isWritten } = column;
    const bytes = this.#read(batch, column);
    const values: Fields[] = [];
    if (!bytes) return values;
    const view = new DataView(bytes.buffer);
    if (!isWritten) {
      for (let row = 0; row < count; row++) values[row] = layout.readFrozen(view, row * layout.size);
      return values;
    }
    const loans: Loan[] = [];
    for (let row = 0; row < count; row++) values[row] = (loans[row] = lend(layout, view, row * layout.size))[0];
    out.push(() => {
      const errors = [];
      for (let row = 0; row < count; row++) {
        try {
          handBack(layout, view, row * layout.size, loans[row]!);
        } catch (error) {
          errors.push(error);
        }
      }
      this.#handBack(batch, column, bytes);
      return errors;
    });
    return values;
  }
}
