//! `caffeine:engine/camera`.

use super::{Interface, Vec2};
use caffeine_graphics::{Camera2D, Screen};

pub(super) fn define(camera: &mut Interface<'_>) -> wasmtime::Result<()> {
    camera.function("world-to-screen", |call, _, (point,): (Vec2,)| {
        let screen = call.engine_resource::<Screen>()?;
        Ok(Vec2::from(call.engine_resource::<Camera2D>()?.world_to_screen(&screen, point.into())))
    })?;
    camera.function("screen-to-world", |call, _, (point,): (Vec2,)| {
        let screen = call.engine_resource::<Screen>()?;
        Ok(Vec2::from(call.engine_resource::<Camera2D>()?.screen_to_world(&screen, point.into())))
    })
}
