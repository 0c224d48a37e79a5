//! One thin file for each WIT interface.
//!
//! They are written out instead of generated, because `bindgen!` would copy every column into a `Vec` on its way in
//! and on its way out. A test links them against the whole WIT.

mod animation;
mod assets;
mod audio;
mod batches;
mod camera;
mod draw;
mod entities;
mod events;
mod first_call;
mod game;
mod hierarchy;
mod input;
mod lent;
mod log;
mod models;
mod mods;
mod physics;
mod profiler;
mod random;
mod resources;
mod saves;
mod scenes;
mod store;
mod text;
mod tiles;
mod ui;

use crate::call::Call;
use crate::instance::Host;
use caffeine_package::PackagePath;
use caffeine_scene::MAX_VALUE_BYTES;
use first_call::FirstCall;
use lent::Lent;
use wasmtime::component::{ComponentNamedList, ComponentType, Lift, LinkerInstance, Lower, WasmList, WasmStr};
use wasmtime::{Result, StoreContextMut, ensure, format_err};

/// The guest's memory, from which `WasmList` and `WasmStr` are borrowed.
pub(crate) type Memory<'a> = StoreContextMut<'a, Host>;

/// An interface that is being defined.
pub(crate) struct Interface<'a>(pub(crate) LinkerInstance<'a, Host>, pub(crate) &'a str);

/// Defines an interface of `caffeine:engine`, or gives `None` if there is no such.
pub(crate) fn define(name: &str, instance: LinkerInstance<'_, Host>) -> Option<Result<()>> {
    let define = match name {
        "animation" => animation::define,
        "assets" => assets::define,
        "audio" => audio::define,
        "batches" => batches::define,
        "camera" => camera::define,
        "draw" => draw::define,
        "entities" => entities::define,
        "events" => events::define,
        "game" => game::define,
        "hierarchy" => hierarchy::define,
        "input" => input::define,
        "log" => log::define,
        "models" => models::define,
        "mods" => mods::define,
        "physics" => physics::define,
        "profiler" => profiler::define,
        "random" => random::define,
        "resources" => resources::define,
        "saves" => saves::define,
        "scenes" => scenes::define,
        "store" => store::define,
        "text" => text::define,
        "tiles" => tiles::define,
        "ui" => ui::define,
        "types" => return Some(Ok(())),
        _ => return None,
    };
    Some(define(&mut Interface(instance, name)))
}

impl Interface<'_> {
    /// The others fail because the guest gives up, wherever it is by then.
    fn has_requests(&self) -> bool {
        !matches!(self.1, "log" | "wasi")
    }

    /// A function without a result.
    pub(crate) fn procedure<P: ComponentNamedList + Lift + 'static>(
        &mut self,
        name: &str,
        body: impl Fn(&mut Call, &Memory<'_>, P) -> Result<()> + Send + Sync + 'static,
    ) -> Result<()> {
        let (first, is_request) = (FirstCall::of(self.1, name), self.has_requests());
        self.0.func_wrap(name, move |mut store, params| {
            first.note();
            with_call(&mut store, is_request, |call, memory| body(call, memory, params))
        })
    }

    /// A function with a result.
    pub(crate) fn function<P: ComponentNamedList + Lift + 'static, R: Lower + 'static>(
        &mut self,
        name: &str,
        body: impl Fn(&mut Call, &Memory<'_>, P) -> Result<R> + Send + Sync + 'static,
    ) -> Result<()> {
        let (first, is_request) = (FirstCall::of(self.1, name), self.has_requests());
        self.0.func_wrap(name, move |mut store, params| {
            first.note();
            with_call(&mut store, is_request, |call, memory| Ok((body(call, memory, params)?,)))
        })
    }

    /// A function whose result is copied straight from the call or the world into the guest.
    fn lending<P: ComponentNamedList + Lift + 'static, T: Lower + 'static>(
        &mut self,
        name: &str,
        body: impl Fn(&mut Call, P) -> Result<&[T]> + Send + Sync + 'static,
    ) -> Result<()> {
        self.lending_for(name, move |call, _, params| body(call, params))
    }

    /// The same for one that reads the guest's memory.
    fn lending_for<P: ComponentNamedList + Lift + 'static, T: Lower + 'static>(
        &mut self,
        name: &str,
        body: impl for<'a> Fn(&'a mut Call, &Memory<'_>, P) -> Result<&'a [T]> + Send + Sync + 'static,
    ) -> Result<()> {
        // SAFETY: the slice is owned by the boxed call, or by the world that it keeps alive and that nobody can change
        // while it does. wasmtime lowers the result as soon as this returns, and the guest's allocator, which is all
        // that runs in between, traps if it calls an import.
        self.function(name, move |call, memory, params| Ok(unsafe { Lent::new(body(call, memory, params)?) }))
    }
}

fn with_call<R>(
    store: &mut Memory<'_>,
    is_request: bool,
    body: impl FnOnce(&mut Call, &Memory<'_>) -> Result<R>,
) -> Result<R> {
    store.data_mut().check_time()?;
    let mut call = store.data_mut().call.take().ok_or_else(|| format_err!("it called an import outside any call"))?;
    let result = body(&mut call, store).inspect_err(|_| call.mark.is_refused = is_request);
    store.data_mut().call = Some(call);
    result
}

/// A name or a path.
fn word<'a>(text: &WasmStr, memory: &'a Memory<'_>) -> Result<std::borrow::Cow<'a, str>> {
    let text = text.to_str(memory)?;
    ensure!(text.len() <= 4096, "a name or path of {} bytes is too long", text.len());
    Ok(text)
}

/// Does something with the library's path for one that the guest wrote, or gives the guest the reason why it is none.
fn with_path<R>(
    call: &mut Call,
    path: &WasmStr,
    memory: &Memory<'_>,
    body: impl FnOnce(&mut Call, PackagePath) -> Result<R>,
) -> Result<Result<R, String>> {
    let scope = call.looking()?;
    match scope.setting.library.resolve(&scope.package, &word(path, memory)?) {
        Ok(path) => body(call, path).map(Ok),
        Err(error) => Ok(Err(error.to_string())),
    }
}

/// What a scene is given or returns, or a saved game's summary.
fn value(bytes: &WasmList<u8>, memory: &Memory<'_>) -> Result<Vec<u8>> {
    let length = bytes.len();
    ensure!(length <= MAX_VALUE_BYTES, "the value has {length} bytes, and only {MAX_VALUE_BYTES} fit; use the store");
    Ok(bytes.as_le_slice(memory).to_vec())
}

#[derive(Clone, Copy, ComponentType, Lift, Lower)]
#[component(record)]
struct Vec2 {
    x: f32,
    y: f32,
}

impl From<glam::Vec2> for Vec2 {
    fn from(glam::Vec2 { x, y }: glam::Vec2) -> Self {
        Self { x, y }
    }
}

impl From<Vec2> for glam::Vec2 {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y }
    }
}

#[derive(Clone, Copy, ComponentType, Lift, Lower)]
#[component(record)]
struct Vec3 {
    x: f32,
    y: f32,
    z: f32,
}

impl From<glam::Vec3> for Vec3 {
    fn from(glam::Vec3 { x, y, z }: glam::Vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3> for glam::Vec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}
