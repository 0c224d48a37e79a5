// What declarations of types are written with.

export { Color } from "../math/color";
export { Quat } from "../math/quat";
export { Rect } from "../math/rect";
export { vec2 } from "../math/vec2";
export { vec3 } from "../math/vec3";
export { vec4 } from "../math/vec4";
export { Timer } from "../timer";
export { component, event, record, resource } from "./define";
export * as field from "./field";
export type { Value } from "./types";
