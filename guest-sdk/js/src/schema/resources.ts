// Reads and changes resources. While one is being edited, all code works on that one value.

import { host } from "../host";
import { call } from "../runtime/call";
import { fingerprint } from "../utf8";
import type { Fields, Layout } from "./layout";
import { handBack, lend, type Loan, merge, overwrite } from "./loans";

const edits = new Map<Layout, Loan>();

/** Gives the value to change, and the function that hands it back. */
export function edit(layout: Layout): [Fields, () => void] {
  const before = host.resources.get(layout.index);
  const loan = lend(layout, new DataView(before.buffer), 0);
  edits.set(layout, loan);
  function end(): void {
    edits.delete(layout);
    const bytes = before.slice();
    handBack(layout, new DataView(bytes.buffer), 0, loan);
    const old = fingerprint(before);
    if (fingerprint(bytes) === old) return;
    // Another view of it, or a call to the engine, may have changed it meanwhile.
    const present = host.resources.get(layout.index);
    if (fingerprint(present) !== old) merge(layout, before, bytes, present);
    host.resources.set(layout.index, bytes);
  }
  return [loan[0], end];
}

export function resourceMethods(layout: Layout): object {
  function refuseInParallel(): void {
    if (call.isParallel) throw new Error(`a parallel system cannot set \`${layout.title}\``);
  }
  function get(): Fields {
    const loan = edits.get(layout);
    return layout.decode(loan ? layout.encode(loan[0]) : host.resources.get(layout.index));
  }
  function set(value: Fields): void {
    refuseInParallel();
    const loan = edits.get(layout);
    if (loan) overwrite(loan, layout.decode(layout.encode(value)));
    else host.resources.set(layout.index, layout.encode(value));
  }
  function update<R>(change: (value: Fields) => R): R {
    refuseInParallel();
    const loan = edits.get(layout);
    if (loan) return change(loan[0]);
    const [value, end] = edit(layout);
    try {
      return change(value);
    } finally {
      end();
    }
  }
  return { get, set, update };
}
