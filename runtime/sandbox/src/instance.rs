//! One running copy of a guest's code.

use crate::call::Call;
use crate::error::LoadError;
use crate::input::Input;
use crate::limits::MemoryLimit;
use crate::meter::{Meter, Stopwatch};
use crate::program::{Program, Sandbox, mismatch};
use crate::settings::GuestSettings;
use caffeine_package::ModLimits;
use std::sync::Arc;
use wasmtime::component::{ComponentNamedList, ComponentType, Lift, Lower, TypedFunc};
use wasmtime::{Result, Store, UpdateDeadline, ensure, format_err};

const MAX_DECLARATION_BYTES: usize = 4 << 20;
const MAX_STATE_BYTES: usize = 64 << 20;
/// What one crossing may make the host copy out of the guest, however its lists alias one another.
const MAX_LIFTED_BYTES: usize = 128 << 20;

/// Why a guest is started.
#[derive(Clone, Copy, Debug, PartialEq, ComponentType, Lower)]
#[component(enum)]
#[repr(u8)]
pub enum StartReason {
    /// The scene has just been loaded from its file.
    #[component(name = "fresh")]
    Fresh,
    /// The scene has been loaded from a saved game.
    #[component(name = "loaded")]
    Loaded,
    /// The code has replaced another version.
    #[component(name = "swapped")]
    Swapped,
    /// The instance before trapped.
    #[component(name = "restarted")]
    Restarted,
}

/// What bindings reach through the store.
pub(crate) struct Host {
    /// Present during a call. A binding takes it out while it runs, so that it can borrow the guest's memory too.
    pub(crate) call: Option<Box<Call>>,
    pub(crate) wasi_handles: usize,
    pub(crate) input: Input,
    memory: MemoryLimit,
    meter: Arc<Meter>,
    stopwatch: Stopwatch,
}

/// Once a call has failed, the instance cannot be entered again.
pub(crate) struct Instance {
    sandbox: Sandbox,
    store: Store<Host>,
    exports: Exports,
}

#[derive(Clone, Copy)]
pub(crate) struct Exports {
    declare: TypedFunc<(), (String,)>,
    start: TypedFunc<(StartReason,), ()>,
    run: TypedFunc<(u32,), ()>,
    save: TypedFunc<(), (Vec<u8>,)>,
    restore: TypedFunc<(Vec<u8>,), (Result<(), String>,)>,
    stop: TypedFunc<(), ()>,
}

impl Host {
    #[inline]
    pub(crate) fn check_time(&mut self) -> Result<()> {
        self.stopwatch.check_if_due(&self.meter)
    }
}

impl Instance {
    pub(crate) fn new(program: &Program, settings: &GuestSettings, meter: &Arc<Meter>) -> Result<Self, LoadError> {
        let (call, memory, stopwatch) =
            (Some(Call::of(&settings.name)), MemoryLimit::new(settings), Stopwatch::start(meter));
        let mut store = Store::new(
            program.linked.engine(),
            Host { call, wasi_handles: 0, input: program.input.clone(), memory, meter: meter.clone(), stopwatch },
        );
        store.limiter(|host| &mut host.memory);
        store.set_hostcall_fuel(MAX_LIFTED_BYTES);
        store.epoch_deadline_callback(|mut store| store.data_mut().check_time().map(|()| UpdateDeadline::Continue(1)));
        let instance = timed(&program.sandbox, &mut store, |store| program.linked.instantiate(store));
        if let Some(mut call) = store.data_mut().call.take() {
            call.log.flush(meter);
        }
        let instance = instance.map_err(|error| program.fault("instantiation", &error))?;
        let mut finder = Finder { store: &mut store, instance, program };
        let exports = Exports {
            declare: finder.export("declare")?,
            start: finder.export("start")?,
            run: finder.export("run")?,
            save: finder.export("save")?,
            restore: finder.export("restore")?,
            stop: finder.export("stop")?,
        };
        Ok(Self { sandbox: program.sandbox.clone(), store, exports })
    }

    /// The bytes of its memories and tables.
    pub(crate) fn memory(&self) -> usize {
        self.store.data().memory.used
    }

    /// Runs `enter` under the time limit with `call` in reach of the bindings, and gives `call` back.
    pub(crate) fn enter<T>(
        &mut self,
        call: &mut Option<Box<Call>>,
        enter: impl FnOnce(&Exports, &mut Store<Host>) -> Result<T>,
    ) -> Result<T> {
        self.store.data_mut().call = call.take();
        let result = timed(&self.sandbox, &mut self.store, |store| enter(&self.exports, store));
        *call = self.store.data_mut().call.take();
        let Some(call) = call else { return result };
        call.leave();
        call.mark.attach(result)
    }
}

/// A call that returns past its time has failed too, since its last bulk operation may have taken any time.
fn timed<T>(sandbox: &Sandbox, store: &mut Store<Host>, run: impl FnOnce(&mut Store<Host>) -> Result<T>) -> Result<T> {
    let _watched = sandbox.watchdog().watch();
    store.data_mut().stopwatch = Stopwatch::start(&store.data().meter);
    store.set_epoch_deadline(1);
    let result = run(store);
    let Host { stopwatch, meter, .. } = store.data_mut();
    let in_time = stopwatch.check(meter);
    result.and_then(|value| in_time.map(|()| value))
}

impl Exports {
    pub(crate) fn declare(&self, store: &mut Store<Host>) -> Result<String> {
        let (text,) = self.declare.call(store, ())?;
        ensure!(text.len() <= MAX_DECLARATION_BYTES, "the declaration is over {} MiB", MAX_DECLARATION_BYTES >> 20);
        Ok(text)
    }

    pub(crate) fn start(&self, store: &mut Store<Host>, reason: StartReason) -> Result<()> {
        self.start.call(store, (reason,))
    }

    pub(crate) fn run(&self, store: &mut Store<Host>, system: usize) -> Result<()> {
        self.run.call(store, (system as u32,))
    }

    pub(crate) fn save(&self, store: &mut Store<Host>, quotas: Option<ModLimits>) -> Result<Vec<u8>> {
        let (state,) = self.save.call(store, ())?;
        if let Some(ModLimits { state_mb, .. }) = quotas {
            let fits = state.len() <= (state_mb as usize) << 20;
            ensure!(fits, "its private state is over {state_mb} MiB{}", ModLimits::cure("state_mb"));
        }
        ensure!(state.len() <= MAX_STATE_BYTES, "the private state is over {} MiB", MAX_STATE_BYTES >> 20);
        Ok(state)
    }

    pub(crate) fn restore(&self, store: &mut Store<Host>, state: &[u8]) -> Result<()> {
        match self.restore.call(store, (state.to_vec(),))? {
            (Ok(()),) => Ok(()),
            (Err(cause),) => Err(format_err!("{}", crate::program::short(&cause))),
        }
    }

    pub(crate) fn stop(&self, store: &mut Store<Host>) -> Result<()> {
        self.stop.call(store, ())
    }
}

struct Finder<'a> {
    store: &'a mut Store<Host>,
    instance: wasmtime::component::Instance,
    program: &'a Program,
}

impl Finder<'_> {
    fn export<P, R>(&mut self, name: &str) -> Result<TypedFunc<P, R>, LoadError>
    where
        P: ComponentNamedList + Lower,
        R: ComponentNamedList + Lift,
    {
        let index = self.program.linked.component().get_export_index(Some(&self.program.lifecycle), name);
        let index = index.ok_or_else(|| LoadError::Mismatch(format!("it does not export `{name}`")))?;
        self.instance
            .get_typed_func(&mut *self.store, index)
            .map_err(|error| mismatch(error.context(format!("`{name}`"))))
    }
}
