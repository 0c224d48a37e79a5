// Declares components, resources, events and records.

import * as check from "../host/checks";
import { whileLoading } from "../runtime/call";
import { knowClass } from "../values/classes";
import { Field, type FieldLike } from "./field-base";
import { type Fields, LAYOUT, Layout, type Member, type Role, snakeCase } from "./layout";
import { resourceMethods } from "./resources";
import type { ComponentType, EventType, RecordType, ResourceType, ValueOf } from "./types";

/** More about a type. */
export interface TypeOptions {
  /** Makes it a view of some of the fields of the engine's or another guest's type, whose full name it then has. */
  view?: boolean;
  /** Earlier names, whose values it takes over in a swap and from saved games. */
  renamedFrom?: string | readonly string[];
  /** Describes it, for `caffeine types`. */
  doc?: string;
}

type Declared = Record<string, FieldLike>;

/** As the declaration has them. */
export const types: { name: string; role: Role; view: boolean; renamed_from: string[]; layout: object }[] = [];

function member([key, declared]: [string, FieldLike]): Member {
  try {
    const parts = Field.parts(declared);
    parts.kind.spell(parts.initial);
    return {
      ...parts,
      key,
      name: parts.name || snakeCase(key),
      renamedFrom: parts.renamedFrom.map((name) => (parts.name ? name : snakeCase(name))),
    };
  } catch (error) {
    throw check.within(`.${key}`, error);
  }
}

function define<T>(role: Role, name: string, fields: Declared, options: TypeOptions): T {
  whileLoading(`${role}()`);
  const { view = false, renamedFrom = [], doc = "" } = check.keys(options, ["view", "renamedFrom", "doc"]);
  const title = check.string(name).slice(name.lastIndexOf(".") + 1);
  let layout: Layout;
  try {
    if (typeof fields !== "object" || fields === null) check.expected("an object with fields", fields);
    layout = new Layout(title, role, Object.entries(fields).map(member), check.string(doc));
  } catch (error) {
    throw check.within(name, error);
  }
  if (role !== "record") {
    if (!view && types.some((type) => type.name === name && !type.view))
      throw new Error(`two types are named \`${name}\``);
    layout.index =
      types.push({
        name,
        role,
        view: check.boolean(view),
        renamed_from: [renamedFrom].flat(),
        layout: layout.json.record,
      }) - 1;
  }
  function make(given: Fields = {}): Fields {
    try {
      return layout.take(given);
    } catch (error) {
      throw check.within(title, error);
    }
  }
  make.prototype = layout.prototype;
  Object.defineProperty(make, "name", { value: name });
  knowClass(name, layout.prototype, make);
  return Object.assign(make, { role, [LAYOUT]: layout }, role === "resource" && resourceMethods(layout)) as T;
}

/** Declares a type that entities can have. With no fields it is a tag. Scenes know it as `package.Name`. */
export function component<F extends Declared = Record<never, never>>(
  name: string,
  fields: F = {} as F,
  options: TypeOptions = {},
): ComponentType<ValueOf<F, "component">> {
  return define("component", name, fields, options);
}

/** Declares a type of which a world has one value. */
export function resource<F extends Declared>(
  name: string,
  fields: F,
  options: TypeOptions = {},
): ResourceType<ValueOf<F, "resource">> {
  return define("resource", name, fields, options);
}

/** Declares a type that can be published. */
export function event<F extends Declared = Record<never, never>>(
  name: string,
  fields: F = {} as F,
  options: TypeOptions = {},
): EventType<ValueOf<F, "event">> {
  return define("event", name, fields, options);
}

/** Declares a type for fields of other types. */
export function record<F extends Declared>(
  name: string,
  fields: F,
  options: Pick<TypeOptions, "doc"> = {},
): RecordType<ValueOf<F, "record">> {
  return define("record", name, fields, check.keys(options, ["doc"]));
}
