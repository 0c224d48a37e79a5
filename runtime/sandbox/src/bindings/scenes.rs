//! `caffeine:engine/scenes`.

use super::assets::LoadStatus;
use super::{Interface, value, with_path};
use crate::call::{Call, Scope};
use crate::request::{MAX_TIME_SCALE, Opening, Request, Transition};
use caffeine_assets::Status;
use caffeine_package::PackagePath;
use caffeine_schema::Entity;
use wasmtime::component::{WasmList, WasmStr};
use wasmtime::{Result, ensure};

pub(super) fn define(scenes: &mut Interface<'_>) -> Result<()> {
    for (name, request) in [("switch", Request::Switch as fn(Opening) -> Request), ("push", Request::Push)] {
        scenes.function(name, move |call, memory, (path, given, see_through): (WasmStr, WasmList<u8>, bool)| {
            let value = value(&given, memory)?;
            with_path(call, &path, memory, |call, path| {
                call.request(request(Opening { path: path.to_string(), value, see_through }))
            })
        })?;
    }
    scenes.function("switch-all", |call, memory, (path, given)| {
        let value = value(&given, memory)?;
        with_path(call, &path, memory, |call, path| {
            call.request(Request::SwitchAll(Opening { path: path.to_string(), value, see_through: false }))
        })
    })?;
    scenes.procedure("pop", |call, memory, (given,)| call.request(Request::Pop(value(&given, memory)?)))?;
    define_transitions(scenes)?;

    scenes.function("preload", |call, memory, (path, blocking)| {
        with_path(call, &path, memory, |call, path| call.request(Request::Preload(path, blocking)))
    })?;
    scenes.function("drop-preload", |call, memory, (path,)| {
        with_path(call, &path, memory, |call, path| call.request(Request::DropPreload(path)))
    })?;
    scenes.function("status", |call, memory, (path,)| {
        with_path(call, &path, memory, |call, path| Ok(LoadStatus::from(load(call, &path)?.0)))
    })?;
    scenes.function("progress", |call, memory, (path,)| {
        with_path(call, &path, memory, |call, path| Ok(load(call, &path)?.1))
    })?;

    scenes.function("stack", |call, _, ()| {
        let scope = call.looking()?;
        Ok(scope.outlook.stack.iter().map(|name| spelt(scope, name)).collect::<Vec<_>>())
    })?;
    scenes.function("current", |call, _, ()| call.looking().map(|scope| spelt(scope, &scope.setting.name)))?;
    scenes.function("argument", |call, _, ()| Ok(call.looking()?.setting.argument.clone()))?;
    scenes.procedure("set-time-scale", |call, _, (scale,): (f32,)| {
        ensure!((0.0..=MAX_TIME_SCALE).contains(&scale), "a time scale is from 0 to {MAX_TIME_SCALE}, not {scale}");
        call.request(Request::TimeScale(scale.abs()))
    })?;
    scenes.function("check-prefab", |call, memory, (path,)| {
        Ok(with_path(call, &path, memory, |call, path| call.check_prefab(&path))?.flatten())
    })?;
    scenes.function("spawn-prefab", |call, memory, (path,)| {
        Ok(with_path(call, &path, memory, |call, path| call.spawn_prefab(&path))?.flatten().map(Entity::to_bits))
    })
}

fn define_transitions(scenes: &mut Interface<'_>) -> Result<()> {
    let show = |call: &mut Call, transition| call.request(Request::Transition(transition));
    scenes.procedure("cut", move |call, _, ()| show(call, Transition::Cut))?;
    scenes.procedure("fade", move |call, _, (seconds, red, green, blue): (f32, f32, f32, f32)| {
        show(call, Transition::fade_to(duration(seconds)?, [red, green, blue]))
    })?;
    scenes.procedure("slide", move |call, _, (seconds, direction)| {
        show(call, Transition::Slide { seconds: duration(seconds)?, direction })
    })?;
    scenes.function("drive", move |call, memory, (path, given)| {
        let value = value(&given, memory)?;
        with_path(call, &path, memory, |call, path| show(call, Transition::Driven { path: path.to_string(), value }))
    })?;
    scenes.procedure("block", |call, _, ()| call.request(Request::Block))?;
    scenes.procedure("proceed", |call, _, ()| call.request(Request::Proceed))?;
    scenes.procedure("finish", |call, _, ()| call.request(Request::Finish))?;
    scenes.function("phase", |call, _, ()| Ok(call.looking()?.outlook.phase))?;
    scenes.function("change-progress", |call, _, ()| Ok(call.looking()?.outlook.change_progress))
}

/// A scene need not come from a package.
fn spelt(scope: &Scope, name: &str) -> String {
    let path = scope.links.permit.of().and_then(|_| PackagePath::qualified(name).ok());
    path.map_or_else(|| name.into(), |path| scope.spell(&path))
}

fn load(call: &Call, path: &PackagePath) -> Result<(Status, f32)> {
    Ok(call.looking()?.outlook.loads.get(path).copied().unwrap_or((Status::Unloaded, 0.0)))
}

fn duration(seconds: f32) -> Result<f32> {
    let most = Transition::MAX_SECONDS;
    ensure!((0.0..=most).contains(&seconds), "a transition takes from 0 to {most} seconds, not {seconds}");
    Ok(seconds)
}
