// What every widget can be given.

import { Column, Name, Parent, RectTransform, Row, UIBinding, UIStyle, UIWidget } from "../engine-types";
import { type Part, spawn } from "../entity";
import { expected, keys, unknownKey } from "../host/checks";
import type { Entity } from "../ids";
import type { Vec2Like } from "../math/vec2";
import { type Fields, type Layout, LAYOUT, layoutOf, snakeCase } from "../schema/layout";
import type { AnyType, Init } from "../schema/types";

/** What a widget shows. A slider, a checkbox or a text field also changes that. */
export interface Binding {
  /** A resource, or a component of `entity`. Without it, `field` is a whole path such as `lander.Fuel.litres`. */
  to?: AnyType<"component" | "resource">;
  entity?: Entity;
  /** Such as `points` or `items[2].count`. */
  field: string;
  /** Another field of that type, for the `max` of a bar or a slider. */
  max?: string;
  /** The text around the value, such as `{} / {max}`, `{:.1}`, `{percent}%` or `{time}`. */
  format?: string;
}

/** Any field of `RectTransform`, `UIWidget` and `UIStyle`, and these. Places are in pixels with y down. */
export interface Options extends Init<RectTransform>, Init<UIWidget>, Init<UIStyle> {
  /** Its `Name`, which its events carry. */
  name?: string;
  /** Puts its top left corner this far from its parent's. */
  at?: Vec2Like;
  /** One side of its `size`. */
  width?: number;
  /** The other. */
  height?: number;
  /** Puts its children side by side. */
  row?: Init<Row>;
  /** Puts its children below one another. */
  column?: Init<Column>;
  bind?: Binding;
  /** Further components, such as the item that a button stands for. The other options count on top of them. */
  with?: readonly Part[];
}

/** A widget inside another. Arrays are spread, and what is falsy is left out. */
export type Child = Widget | false | null | undefined | readonly Child[];

const SHARED = [RectTransform, UIWidget, UIStyle];
const EXTRAS = ["name", "at", "width", "height", "row", "column", "bind", "with"];
const keysOf = (type: unknown): string[] => layoutOf(type, "component").members.map((member) => member.key);

function binding(bind: Binding): Fields {
  const { to, entity, field, max, format } = keys(bind, ["to", "entity", "field", "max", "format"]);
  if (to === undefined) return { target: entity, field, max, format };
  if (!(to as { [LAYOUT]?: Layout })[LAYOUT]) expected("a component or a resource", to);
  return { target: entity, field: `${to.name}.${snakeCase(field)}`, max: max && snakeCase(max), format };
}

/** At most one component of each type. */
class Components {
  readonly #parts: Map<Layout, Part>;

  constructor(parts: readonly Part[]) {
    this.#parts = new Map(parts.map((part) => [layoutOf(part, "component"), part]));
  }

  /** The fields of the one that there is. A bare type has none of its own. */
  fieldsOf(type: unknown): Fields {
    const part = this.#parts.get(layoutOf(type, "component"));
    return typeof part === "object" ? (part as unknown as Fields) : {};
  }

  /** Changes some fields of a component, which is added if there is none. */
  edit(type: unknown, fields: object): void {
    const given = Object.entries(fields).filter(([, value]) => value !== undefined);
    const make = type as (values: Fields) => Part;
    this.#parts.set(layoutOf(type, "component"), make({ ...this.fieldsOf(type), ...Object.fromEntries(given) }));
  }

  all(): Part[] {
    return [...this.#parts.values()];
  }
}

/** A widget with its children. Nothing exists until it is spawned. */
export class Widget {
  readonly #parts: Part[];
  readonly #children: Widget[];

  /** @internal `given` has the options, if there are any, and then the children. */
  constructor(type: AnyType<"component">, { name: usualName, ...own }: Fields, given: readonly unknown[]) {
    const [first] = given;
    const hasOptions =
      typeof first === "object" && first !== null && !Array.isArray(first) && !(first instanceof Widget);
    const {
      name,
      at,
      width,
      height,
      row,
      column,
      bind,
      with: others = [],
      ...fields
    } = { ...own, ...(hasOptions ? first : {}) } as Options & Fields;
    const parts = new Components(usualName === undefined ? others : [Name({ value: usualName as string }), ...others]);
    if (at) Object.assign(fields, { anchor: "top_left", offset: at });
    if (width !== undefined || height !== undefined) {
      const size = fields.size ?? (parts.fieldsOf(RectTransform)["size"] as Vec2Like | undefined);
      fields.size = { x: width ?? size?.x ?? 0, y: height ?? size?.y ?? 0 };
    }
    const sorted = new Map<unknown, Fields>([[type, {}]]);
    for (const [key, value] of Object.entries(fields)) {
      const home = [...SHARED, type].find((it) => keysOf(it).includes(key));
      if (!home) unknownKey(key, [...keysOf(type), ...EXTRAS, ...SHARED.flatMap(keysOf)]);
      sorted.set(home, { ...sorted.get(home), [key]: value });
    }
    for (const [home, values] of sorted) parts.edit(home, values);
    if (name !== undefined) parts.edit(Name, { value: name });
    if (bind) parts.edit(UIBinding, binding(bind));
    if (row) parts.edit(Row, row);
    if (column) parts.edit(Column, column);
    this.#parts = parts.all();
    const children = given.slice(Number(hasOptions)).flat(16).filter(Boolean);
    this.#children = children.map((child) => (child instanceof Widget ? child : expected("a widget", child)));
  }

  /** Makes its entity, as the last child of `parent` if there is one, and then its children's. It returns its own. */
  spawn(parent?: Entity): Entity {
    const entity = parent ? spawn(...this.#parts, Parent({ parent })) : spawn(...this.#parts);
    for (const child of this.#children) child.spawn(entity);
    return entity;
  }
}
