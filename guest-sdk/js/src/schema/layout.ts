// Named fields in a block of bytes. Its functions are generated, since a loop over the fields would be several times
// slower.

import { expected, unknownKey, within } from "../host/checks";
import { type Kind, roundUp } from "./kinds";

/** Leads from a value to its layout, and from a type to that of its values. */
export const LAYOUT: unique symbol = Symbol("layout");

export type Role = "component" | "resource" | "event" | "record";
export type Fields = Record<string, unknown>;

export interface Member {
  /** Its property. */
  key: string;
  /** What the engine calls it. */
  name: string;
  kind: Kind;
  initial: unknown;
  renamedFrom: readonly string[];
  doc: string;
}

/** `maxSpeed` as `max_speed`. */
export function snakeCase(key: string): string {
  return key
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/([A-Z])([A-Z][a-z])/g, "$1_$2")
    .toLowerCase();
}

/** The source that reads a property. */
export function access(key: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
}

/** Calls `visit` for a field's value, and for all the objects in it. */
function eachPart(value: object, visit: (part: object) => unknown): void {
  const layout = (value as { [LAYOUT]?: Layout })[LAYOUT];
  if (layout) return layout.eachPart(value as Fields, visit);
  visit(value);
  if (Array.isArray(value) && typeof value[0] === "object")
    for (let at = 0; at < value.length; at++) eachPart(value[at], visit);
}

export class Layout implements Kind<Fields> {
  readonly size: number;
  readonly align: number;
  readonly json: { record: object };
  readonly members: readonly (Member & { offset: number })[];
  readonly title: string;
  readonly role: Role;
  declare readonly prototype: object;
  /** Its place among the declared types. */
  index = -1;
  /** The keys of the fields that are objects. */
  readonly nested: string[];
  private scratch: [Uint8Array, DataView] | undefined;

  constructor(title: string, role: Role, members: readonly Member[], doc = "", prototype: object = {}) {
    let end = 0;
    this.members = members.map((member) => {
      const offset = roundUp(end, member.kind.align);
      end = offset + member.kind.size;
      return { ...member, offset };
    });
    this.align = Math.max(1, ...members.map((member) => member.kind.align));
    this.size = roundUp(end, this.align);
    const fields = this.members.map(({ name, kind, offset, initial, renamedFrom, doc: about }) => {
      return { name, type: kind.json, offset, default: kind.spell(initial), renamed_from: renamedFrom, doc: about };
    });
    this.json = { record: { size: this.size, fields, title, doc } };
    this.nested = members.filter(({ initial }) => typeof initial === "object").map(({ key }) => key);
    this.title = title;
    this.role = role;
    this.prototype = Object.defineProperties(prototype, {
      [LAYOUT]: { value: this },
      [Symbol.toStringTag]: { value: title },
    });
  }

  // Each of the next four replaces itself on its first use.

  read(view: DataView, at: number): Fields {
    const reads = this.members.map(({ key, kind, offset }, index) => {
      const value = kind.element
        ? `view.get${kind.element}(at + ${offset}, true)`
        : `k${index}.read(view, at + ${offset})`;
      return `this${access(key)} = ${value};`;
    });
    this.read = this.generate(
      `function Value(view, at) { ${reads.join("")} } Value.prototype = prototype; return (view, at) => new Value(view, at)`,
    );
    return this.read(view, at);
  }

  write(view: DataView, at: number, value: Fields): void {
    const writes = this.members.map(({ key, kind, offset }, index) => {
      const write = `k${index}.write(view, at + ${offset}, x);`;
      const quick = kind.element
        ? `if (typeof x === "number") view.set${kind.element}(at + ${offset}, x, true); else`
        : "";
      return `at_ = ${index}; x = value${access(key)}; ${quick} ${write}`;
    });
    const body = `var x, at_; if (value?.[LAYOUT] !== layout) value = layout.take(value); try { ${writes.join("")} } catch (error) { throw blame(at_, error) }`;
    this.write = this.generate(`return (view, at, value) => { ${body} }`);
    this.write(view, at, value);
  }

  /** Calls `visit` for a value, and then for all the objects in it. */
  eachPart(value: Fields, visit: (part: object) => unknown): void {
    const visits = this.members.map(({ key, initial }) => {
      if (typeof initial !== "object") return "";
      const isDeep = Array.isArray(initial) || LAYOUT in initial!;
      return isDeep ? `eachPart(value${access(key)}, visit);` : `visit(value${access(key)});`;
    });
    this.eachPart = this.generate(`return (value, visit) => { visit(value); ${visits.join("")} }`);
    this.eachPart(value, visit);
  }

  /** A whole value from any of its fields. */
  take(given: Fields): Fields {
    const takes = this.members.map(({ key, kind, initial }, index) => {
      const fresh = typeof initial === "object" ? `k${index}.take(i${index})` : `i${index}`;
      const quick = kind.element ? 'typeof x === "number" ? x :' : "";
      const inherited = key in Object.prototype ? `|| !Object.hasOwn(given, ${JSON.stringify(key)})` : "";
      return `at_ = ${index}; x = given${access(key)}; this${access(key)} = x === undefined ${inherited} ? ${fresh} : ${quick} k${index}.take(x);`;
    });
    this.take = this.generate(`
      function Value(given) { var x, at_; try { ${takes.join("")} } catch (error) { throw blame(at_, error) } }
      Value.prototype = prototype;
      return (given) => {
        if (typeof given !== "object" || given === null) expected("an object with fields", given);
        for (var key in given) if (known[key] === undefined) unknownKey(key, Object.keys(known));
        return new Value(given);
      }`);
    return this.take(given);
  }

  spell(value: Fields): unknown {
    return Object.fromEntries(this.members.map(({ key, name, kind }) => [name, kind.spell(value[key])]));
  }

  /** For what is only read, so that a change is an error and is not lost in silence. */
  readFrozen(view: DataView, at: number): Fields {
    const value = this.read(view, at);
    this.eachPart(value, Object.freeze);
    return value;
  }

  decode(bytes: Uint8Array): Fields {
    return this.read(new DataView(bytes.buffer), 0);
  }

  /** As `write`, with the type's name in an error. */
  put(view: DataView, at: number, value: Fields): void {
    try {
      this.write(view, at, value);
    } catch (error) {
      throw within(this.title, error);
    }
  }

  /** The bytes are good until the next call. */
  encode(value: Fields): Uint8Array {
    if (!this.scratch) {
      const bytes = new Uint8Array(this.size);
      this.scratch = [bytes, new DataView(bytes.buffer)];
    }
    this.put(this.scratch[1], 0, value);
    return this.scratch[0];
  }

  private generate<F>(source: string): F {
    const scope: Record<string, unknown> = { LAYOUT, layout: this, prototype: this.prototype, expected, unknownKey };
    scope["eachPart"] = eachPart;
    scope["known"] = Object.setPrototypeOf(Object.fromEntries(this.members.map(({ key }) => [key, true])), null);
    scope["blame"] = (index: number, error: unknown): unknown => within(`.${this.members[index]?.key}`, error);
    this.members.forEach(({ kind, initial }, index) =>
      Object.assign(scope, { [`k${index}`]: kind, [`i${index}`]: initial }),
    );
    return new Function(...Object.keys(scope), `"use strict"; ${source}`)(...Object.values(scope));
  }
}

/** The layout of a type or of one of its values, which must have this role. */
export function layoutOf(value: unknown, role: Role): Layout {
  const layout = (value as { [LAYOUT]?: Layout } | undefined)?.[LAYOUT];
  if (layout?.role === role) return layout;
  const wanted = role === "event" ? "an event" : `a ${role}`;
  if (layout) throw new TypeError(`expected ${wanted}, and got the ${layout.role} \`${layout.title}\``);
  return expected(wanted, value);
}
