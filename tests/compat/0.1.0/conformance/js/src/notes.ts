// Notes lie in the persistent store, which outlasts scenes and loaded games, and end up as entities.

import { component, field, Name, spawn, store, type Vec2Like, type Vec3Like } from "caffeine";

const Note = component("Note", { text: field.text(256) });

type Value = string | boolean | bigint | number | Vec2Like | Vec3Like | undefined;

/** A number is rounded to hundredths, and written as a whole number of them. Whole ones are given as text. */
function words(value: Value): string {
  if (typeof value === "number") return String(Math.sign(value) * Math.round(Math.abs(value) * 100));
  if (typeof value !== "object") return String(value);
  return ("z" in value ? [value.x, value.y, value.z] : [value.x, value.y]).map(words).join(" ");
}

export function note(name: string, ...values: Value[]): void {
  store.persistent.set(`note/${name}`, values.map(words).join(" "));
}

export function throws(attempt: () => unknown): boolean {
  try {
    attempt();
    return false;
  } catch {
    return true;
  }
}

export function spawnAll(): void {
  for (const key of store.persistent.keys("note/")) spawn(Name.of(key), Note({ text: store.persistent.get(key, "") }));
}
