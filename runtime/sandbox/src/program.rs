//! From the bytes of a file to code that is ready to be instantiated.

use crate::backtrace::CAPTURED_FRAMES;
use crate::cache::Cache;
use crate::compiler::{Compiler, CompilerCommand};
use crate::error::{Fault, LoadError};
use crate::input::Input;
use crate::instance::Host;
use crate::lines::Lines;
use crate::survey::{CodeLimits, survey};
use crate::watchdog::Watchdog;
use crate::{bindings, wasi};
use caffeine_diagnostics::excerpt;
use semver::Version;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Weak};
use wasmtime::component::types::ComponentItem;
use wasmtime::component::{ComponentExportIndex, InstancePre, Linker};
use wasmtime::{Config, Engine, WasmBacktraceDetails};

/// The version of the WIT package `caffeine:engine`.
pub const API_VERSION: Version = Version::new(1, 0, 0);

/// The largest component.
pub const MAX_COMPONENT_BYTES: u64 = 128 << 20;

/// A thread that enters a guest needs this much stack and its own besides. Rust's default of 2 MiB is enough.
const GUEST_STACK_BYTES: usize = 512 << 10;

/// The compiler and the watchdog that all guests share. Clones are handles to the same.
#[derive(Clone)]
pub struct Sandbox(Arc<Shared>);

struct Shared {
    engine: Engine,
    compiler: Compiler,
    watchdog: Watchdog,
}

/// A compiled and linked component. Clones share the code.
#[derive(Clone)]
pub struct Program {
    pub(crate) sandbox: Sandbox,
    pub(crate) linked: InstancePre<Host>,
    pub(crate) lifecycle: ComponentExportIndex,
    pub(crate) input: Input,
    lines: Arc<Lines>,
}

/// Tells a [`Program`] from others, without keeping its code in memory.
#[derive(Clone)]
pub struct ProgramId(Weak<Lines>);

impl Program {
    /// What [`is`](Self::is) knows it and its clones by.
    pub fn id(&self) -> ProgramId {
        ProgramId(Arc::downgrade(&self.lines))
    }

    /// Whether it is that one.
    pub fn is(&self, id: &ProgramId) -> bool {
        std::ptr::eq(id.0.as_ptr(), Arc::as_ptr(&self.lines))
    }

    pub(crate) fn fault(&self, call: impl Into<String>, error: &wasmtime::Error) -> Fault {
        Fault::new(call, error, &self.lines)
    }
}

impl Sandbox {
    /// Compiled code is kept in the folder `cache`, if there is one.
    pub fn new(cache: Option<PathBuf>) -> std::io::Result<Self> {
        Self::with_compiler(cache, None)
    }

    /// With a `command`, components that have [`CodeLimits::compile`] are compiled by that, and held to those limits.
    pub fn with_compiler(cache: Option<PathBuf>, command: Option<CompilerCommand>) -> std::io::Result<Self> {
        let engine = engine()?;
        let compiler = Compiler::new(Cache(cache), command);
        Ok(Self(Arc::new(Shared { watchdog: Watchdog::start(engine.clone())?, engine, compiler })))
    }

    /// Makes every compile in another process fail, now and later, so that a game that ends need not wait for one.
    pub fn stop_compiling(&self) {
        self.0.compiler.stop();
    }

    /// Gives every mod its time and its log lines for one more tick.
    pub fn begin_tick(&self) {
        self.0.watchdog.clock.begin_tick();
    }

    pub(crate) fn watchdog(&self) -> &Watchdog {
        &self.0.watchdog
    }

    /// Compiles a component that is within the limits, or finds it in the cache. It runs none of its code.
    pub fn compile(&self, bytes: &[u8], limits: CodeLimits) -> Result<Program, LoadError> {
        match bytes {
            [0, b'a', b's', b'm', 1, 0, 0, 0, ..] => return Err(LoadError::CoreModule),
            _ if !b"\0asm".starts_with(&bytes[..bytes.len().min(4)]) => return Err(LoadError::NotWasm),
            _ => {}
        }
        let lines = Arc::new(survey(bytes, limits)?);
        let engine = &self.0.engine;
        let (code, input) = Input::split(bytes);
        let component = self.0.compiler.compile(engine, code, limits.compile)?;
        let shape = component.component_type();

        let mut lifecycle = None;
        for (name, _) in shape.exports(engine) {
            if engine_interface(name)? == Some("lifecycle") {
                lifecycle = component.get_export_index(None, name);
            }
        }
        let lifecycle = lifecycle.ok_or(LoadError::NotAGuest)?;

        // Each import is defined under the component's own name for it, which is how older minor versions are served.
        let mut linker = Linker::new(engine);
        for (name, import) in shape.imports(engine) {
            let unknown = || LoadError::UnknownImport(excerpt(name).to_string());
            let ComponentItem::ComponentInstance(items) = import.ty else {
                if matches!(import.ty, ComponentItem::Type(_)) {
                    continue;
                }
                return Err(unknown());
            };
            let instance = linker.instance(name).map_err(mismatch)?;
            if let Some(interface) = engine_interface(name)? {
                bindings::define(interface, instance).ok_or_else(unknown)?.map_err(mismatch)?;
            } else {
                let interface = wasi::interface(name).ok_or_else(unknown)?;
                wasi::define(interface, instance, items.exports(engine)).map_err(mismatch)?;
            }
        }
        let linked = linker.instantiate_pre(&component).map_err(mismatch)?;
        Ok(Program { sandbox: self.clone(), linked, lifecycle, input, lines })
    }
}

pub(crate) fn engine() -> std::io::Result<Engine> {
    let mut config = Config::new();
    config.epoch_interruption(true).max_wasm_stack(GUEST_STACK_BYTES).relaxed_simd_deterministic(true);
    // Without guard pages, 64-bit memories would be slower, and no guest needs 4 GiB.
    config.wasm_memory64(false);
    // A guest's DWARF is never parsed, whatever the environment says; `lines` tells why.
    config.wasm_backtrace_details(WasmBacktraceDetails::Disable);
    config.wasm_backtrace_max_frames(NonZeroUsize::new(CAPTURED_FRAMES));
    Engine::new(&config).map_err(std::io::Error::other)
}

/// `log` for `caffeine:engine/log@1.0.0`, if this engine has that version.
fn engine_interface(name: &str) -> Result<Option<&str>, LoadError> {
    let Some((interface, version)) = name.strip_prefix("caffeine:engine/").and_then(|rest| rest.split_once('@')) else {
        return Ok(None);
    };
    match Version::parse(version).map(|version| (version.major, version.minor)) {
        Ok(found) if found > (API_VERSION.major, API_VERSION.minor) => Err(LoadError::NewerApi(short(version))),
        Ok((major, _)) if major == API_VERSION.major => Ok(Some(interface)),
        _ => Err(LoadError::Mismatch(format!("it names version {}", short(version)))),
    }
}

pub(crate) fn mismatch(error: wasmtime::Error) -> LoadError {
    LoadError::Mismatch(short(&format!("{error:#}")))
}

/// Messages quote names from the component, which may be of any length.
pub(crate) fn short(message: &str) -> String {
    message[..message.floor_char_boundary(400)].split_whitespace().collect::<Vec<_>>().join(" ")
}
