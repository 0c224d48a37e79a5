import type { AnyType, ComponentType, EventType, ResourceType } from "../schema/types";

type Extended<T extends AnyType<unknown>, M> = T["role"] extends "component"
  ? ComponentType<ReturnType<T> & M>
  : T["role"] extends "resource"
    ? ResourceType<ReturnType<T> & M>
    : EventType<ReturnType<T> & M>;

const prototypeOf = (type: unknown): object => (type as { prototype: object }).prototype;

/** The methods that `withMethods` has added. */
export const trusted = new Set<unknown>();

/** Gives the values of one of the engine's types methods. None may keep its object, which a walk can use again. */
export function withMethods<T extends AnyType<unknown>, M extends object>(
  type: T,
  methods: M & ThisType<ReturnType<T> & M>,
): Extended<T, M> {
  for (const [key, value] of Object.entries(methods)) Object.defineProperty(prototypeOf(type), key, { value });
  for (const method of Object.values(methods)) trusted.add(method);
  return type as never;
}

/** Makes the values of one of the engine's types instances of a class. */
export function inheriting<T extends AnyType<unknown>, M extends object>(
  type: T,
  Class: { prototype: M },
): Extended<T, M> {
  Object.setPrototypeOf(prototypeOf(type), Class.prototype);
  return type as never;
}
