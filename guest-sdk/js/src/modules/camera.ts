// Between the world and the screen. To move a camera, take `write(Camera2D)` or `write(Camera3D)`.

import { Camera2D, Screen } from "../engine-types";
import { host } from "../host";
import { Mat4 } from "../math/mat4";
import { Ray } from "../math/ray";
import { Rect } from "../math/rect";
import { clamp } from "../math/scalar";
import { Vec2, type Vec2Like } from "../math/vec2";
import type { Vec3Like } from "../math/vec3";

/** Where a point of the world is on the screen, in pixels from the top left. */
export const worldToScreen = (point: Vec2Like): Vec2 => Vec2.from(host.camera.worldToScreen(point));
/** Which point of the world is at a place on the screen. */
export const screenToWorld = (point: Vec2Like): Vec2 => Vec2.from(host.camera.screenToWorld(point));

/** The upright box around all of the world that is in sight, from its bottom left corner. */
export function view(): Rect {
  const [{ viewport }, { size }] = [Camera2D.get(), Screen.get()];
  return Rect.around((viewport.isEmpty() ? new Rect(0, 0, size.x, size.y) : viewport).corners().map(screenToWorld));
}

// A field that makes no sense counts as it does when the engine draws.
const coordinate = (value: number): number => (Number.isFinite(value) ? clamp(value, -1e12, 1e12) : 0);
const ratio = (value: number, otherwise: number): number =>
  value > 0 && Number.isFinite(value) ? clamp(value, 1e-4, 1e4) : otherwise;
const isDrawable = ({ x, y, width, height }: Readonly<Rect>): boolean =>
  width >= 1 && height >= 1 && [x, y, width, height].every((part) => Math.abs(part) <= 1e6);

/** From the world to the 2D camera's own axes, still in world pixels. The shake is in it. */
export function viewMatrix(): Mat4 {
  const { position, shakeOffset, rotation } = Camera2D.get();
  const back = (axis: "x" | "y"): number => -coordinate(position[axis]) - coordinate(shakeOffset[axis]);
  const turn = Mat4.fromRotationZ((-(rotation % 360 || 0) * Math.PI) / 180);
  return turn.times(Mat4.fromTranslation({ x: back("x"), y: back("y"), z: 0 }));
}

/** From those axes to clip space, where the viewport runs from -1 to 1 with y up. It applies the zoom. */
export function projectionMatrix(): Mat4 {
  const { viewport, zoom, aspect } = Camera2D.get();
  const size = isDrawable(viewport) ? viewport.size() : Screen.get().size;
  const height = size.y / ratio(zoom, 1);
  return Mat4.fromScale({ x: 2 / (height * ratio(aspect, size.x / size.y)), y: 2 / height, z: 1 });
}

/** From the world to clip space. */
export const viewProjectionMatrix = (): Mat4 => projectionMatrix().times(viewMatrix());

/** Where the 3D camera shows a point, in pixels from the top left, unless it is behind. */
export function project(point: Vec3Like): Vec2 | undefined {
  const place = host.camera.project(point);
  return place ? Vec2.from(place) : undefined;
}

/** All that the 3D camera shows at a place on the screen, such as the mouse's. */
export function ray(point: Vec2Like): Ray {
  const { origin, direction } = host.camera.rayThrough(point);
  return new Ray(origin, direction);
}
