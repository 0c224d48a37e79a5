//! `caffeine:engine/input`.

use super::{Interface, Vec2, with_call, word};
use crate::request::Request;
use caffeine_input::{Binding, InputError, InputState, Rebind};
use wasmtime::component::{ComponentType, Lower, WasmList, WasmStr};
use wasmtime::{Result, ensure};

/// Far more than an action or an axis takes, so that a list that is merely too long gets their error.
const MAX_LISTED: usize = 1024;

#[derive(ComponentType, Lower)]
#[component(record)]
struct ButtonState {
    pressed: bool,
    #[component(name = "just-pressed")]
    just_pressed: bool,
    #[component(name = "just-released")]
    just_released: bool,
}

#[derive(ComponentType, Lower)]
#[component(record)]
struct AxisState {
    value: f32,
    delta: f32,
}

pub(super) fn define(input: &mut Interface<'_>) -> Result<()> {
    let button = |caffeine_input::ButtonState { pressed, just_pressed, just_released, .. }| ButtonState {
        pressed,
        just_pressed,
        just_released,
    };
    let texts = |bindings: &[Binding]| bindings.iter().map(Binding::to_string).collect::<Vec<_>>();
    by_name(input, "action", move |state, name| state.action(name).map(button))?;
    by_name(input, "button", move |state, name| state.button(name).map(button))?;
    by_name(input, "axis", |state, name| {
        state.axis(name).map(|axis| AxisState { value: axis.value, delta: axis.delta })
    })?;
    by_name(input, "action-bindings", move |state, name| state.action_bindings(name).map(texts))?;
    by_name(input, "axis-bindings", move |state, name| state.axis_bindings(name).map(texts))?;
    plain(input, "first-pressed", |state| state.first_pressed().map(|control| control.to_string()))?;
    plain(input, "uses-gamepad", InputState::uses_gamepad)?;
    plain(input, "mouse-position", |state| Vec2::from(state.mouse_position()))?;
    plain(input, "mouse-delta", |state| Vec2::from(state.mouse_delta()))?;
    plain(input, "mouse-wheel", |state| Vec2::from(state.mouse_wheel()))?;
    plain(input, "pads", |state| state.pads().collect::<Vec<_>>())?;
    plain(input, "actions", |state| state.action_names().to_vec())?;
    plain(input, "axes", |state| state.axis_names().to_vec())?;
    input.procedure("set-relative-mouse", |call, _, (relative,)| call.request(Request::RelativeMouse(relative)))?;
    input.procedure("reset-bindings", |call, _, ()| call.request(Request::ResetBindings))?;
    rebind(input, "bind-action", |name, bindings| Rebind::action(name, bindings))?;
    rebind(input, "bind-axis", |name, bindings| Rebind::axis(name, bindings))
}

fn plain<R: Lower + 'static>(input: &mut Interface<'_>, function: &str, read: fn(&InputState) -> R) -> Result<()> {
    input.function(function, move |call, _, ()| Ok(read(&call.looking()?.input)))
}

fn by_name<R: Lower + 'static>(
    input: &mut Interface<'_>,
    function: &str,
    read: impl Fn(&InputState, &str) -> Result<R, InputError> + Send + Sync + 'static,
) -> Result<()> {
    input.function(function, move |call, memory, (name,): (WasmStr,)| {
        Ok(read(&call.looking()?.input, &word(&name, memory)?).map_err(|error| error.to_string()))
    })
}

fn rebind(
    input: &mut Interface<'_>,
    function: &str,
    parse: fn(&str, &[String]) -> Result<Rebind, InputError>,
) -> Result<()> {
    let first = super::FirstCall::of(input.1, function);
    // A `Vec<String>` would be copied out whole before it could be counted, and its strings may all be the same bytes.
    input.0.func_wrap(function, move |mut store, (name, bindings): (WasmStr, WasmList<WasmStr>)| {
        first.note();
        ensure!(bindings.len() <= MAX_LISTED, "a list of {} bindings is too long", bindings.len());
        let bindings = bindings.iter(&mut store)?.collect::<Result<Vec<_>>>()?;
        with_call(&mut store, true, |call, memory| {
            let bindings = bindings.iter().map(|text| Ok(word(text, memory)?.into())).collect::<Result<Vec<_>>>()?;
            match parse(&word(&name, memory)?, &bindings) {
                Ok(rebind) => call.request(Request::Rebind(rebind)).map(|()| (Ok(()),)),
                Err(error) => Ok((Err(error.to_string()),)),
            }
        })
    })
}
