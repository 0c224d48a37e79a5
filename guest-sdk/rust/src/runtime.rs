//! The functions that the engine calls.

use crate::ResumeReason;
use crate::app::{App, Hook};
use crate::bindings::lifecycle::{Guest, StartReason};
use caffeine_schema::{Declaration, Schema};
use std::cell::Cell;

/// What [`guest!`](crate::guest) was given.
pub struct Setup(pub fn(&mut App));

inventory::collect!(Setup);

thread_local! {
    /// Made on first use, because the instances of a parallel system get nothing but `run`.
    static GUEST: (Vec<Schema>, App) = set_up();
    static CALL: Cell<u64> = const { Cell::new(0) };
}

fn set_up() -> (Vec<Schema>, App) {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.payload_as_str().unwrap_or("no message");
        let place = panic.location().map(|place| format!(" at {place}")).unwrap_or_default();
        crate::bindings::log::fail(&format!("panicked{place}: {message}"));
    }));
    let types = crate::types::declare();
    let mut app = App::default();
    let setups: Vec<_> = inventory::iter::<Setup>().collect();
    if setups.len() != 1 {
        crate::bindings::log::fail(&format!(
            "a guest uses `guest!` exactly once, and this one does {} times",
            setups.len()
        ));
    }
    setups[0].0(&mut app);
    app.name_systems();
    (types, app)
}

/// Belongs to one call. A query or inbox that was kept for a later one would mean something else there.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct CallId(u64);

impl CallId {
    pub(crate) fn current() -> Self {
        Self(CALL.get())
    }

    pub(crate) fn check(self) {
        assert!(self == Self::current(), "a system's parameter was kept after its call ended");
    }
}

fn call(body: impl FnOnce(&App)) {
    CALL.set(CALL.get() + 1);
    GUEST.with(|(_, app)| body(app));
}

fn run_hooks(hook: Hook) {
    call(|app| app.hooks.iter().filter(|(own, _)| *own == hook).for_each(|(_, function)| function()));
}

#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only wasm has the exports"))]
pub(crate) struct Exports;

impl Guest for Exports {
    fn declare() -> String {
        GUEST.with(|(types, app)| {
            let systems = app.systems.iter().map(|(declaration, _)| declaration.clone()).collect();
            let declaration = Declaration { version: Declaration::VERSION, types: types.clone(), systems };
            serde_json::to_string(&declaration).expect("a declaration is plain data")
        })
    }

    fn start(reason: StartReason) {
        GUEST.with(|(_, app)| app.states.started.set(true));
        run_hooks(ResumeReason::note(reason).map_or(Hook::Start, |_| Hook::Resume));
    }

    fn run(system: u32) {
        call(|app| app.systems[system as usize].1());
    }

    fn save() -> Vec<u8> {
        GUEST.with(|(_, app)| app.states.save())
    }

    fn restore(state: Vec<u8>) -> Result<(), String> {
        GUEST.with(|(_, app)| app.states.restore(&state))
    }

    fn stop() {
        run_hooks(Hook::Stop);
    }
}
