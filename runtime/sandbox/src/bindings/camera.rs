//! `caffeine:engine/camera`.

use super::{Interface, Vec2, Vec3};
use caffeine_graphics::scenery::Camera3D;
use caffeine_graphics::{Camera2D, Screen};
use wasmtime::component::{ComponentType, Lower};

#[derive(Clone, Copy, ComponentType, Lower)]
#[component(record)]
struct Ray {
    origin: Vec3,
    direction: Vec3,
}

pub(super) fn define(camera: &mut Interface<'_>) -> wasmtime::Result<()> {
    camera.function("world-to-screen", |call, _, (point,): (Vec2,)| {
        let screen = call.engine_resource::<Screen>()?;
        Ok(Vec2::from(call.engine_resource::<Camera2D>()?.world_to_screen(&screen, point.into())))
    })?;
    camera.function("screen-to-world", |call, _, (point,): (Vec2,)| {
        let screen = call.engine_resource::<Screen>()?;
        Ok(Vec2::from(call.engine_resource::<Camera2D>()?.screen_to_world(&screen, point.into())))
    })?;
    camera.function("project", |call, _, (point,): (Vec3,)| {
        let view = call.engine_resource::<Camera3D>()?.view(&call.engine_resource()?);
        Ok(view.project(point.into()).map(Vec2::from))
    })?;
    camera.function("ray-through", |call, _, (point,): (Vec2,)| {
        let ray = call.engine_resource::<Camera3D>()?.view(&call.engine_resource()?).ray(point.into());
        Ok(Ray { origin: ray.origin.into(), direction: ray.direction.into() })
    })
}
