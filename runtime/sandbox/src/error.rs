//! What can go wrong with a guest.

use crate::API_VERSION;
use caffeine_ecs::SchemaError;
use std::fmt;
use wasmtime::{Trap, WasmBacktrace};

/// A file cannot be used as a guest. Each message names the cause and the cure.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum LoadError {
    #[error("it is not WebAssembly; make it again with `caffeine build`")]
    NotWasm,
    #[error(
        "it is a core WebAssembly module, and a guest is a component; \
         build it with `caffeine build`, or wrap it with `wasm-tools component new`"
    )]
    CoreModule,
    #[error("it is damaged or only partly written ({0}); make it again with `caffeine build`")]
    Invalid(String),
    #[error(
        "it is not a Caffeine guest: it does not export `caffeine:engine/lifecycle`; \
         build it with a Caffeine SDK, or for the `guest` world of the engine's WIT"
    )]
    NotAGuest,
    #[error(
        "it was built for version {0} of the API, and this engine has {API_VERSION}; \
         update Caffeine, or build the guest again with this version"
    )]
    NewerApi(String),
    #[error("it imports `{0}`, which the engine does not offer; a guest gets `caffeine:engine` and WASI 0.2 alone")]
    UnknownImport(String),
    #[error("it does not fit the engine's WIT ({0}); build it again with this version of Caffeine")]
    Mismatch(String),
    #[error("its declaration is invalid: {0}")]
    Declaration(String),
    #[error("{0}")]
    Schema(#[from] SchemaError),
    #[error("{0}")]
    Fault(#[from] Fault),
}

/// A call into a guest failed, and did nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct Fault {
    /// What was called: `` `start` `` or ``system `steer` ``.
    pub call: String,
    /// A panic's message, the limit that was passed, or the kind of trap.
    pub cause: String,
    /// The names of the guest's functions, innermost first, if it was built with them.
    pub backtrace: Vec<String>,
}

/// Frames that are the same for every Rust panic or system.
const PLUMBING: [&str; 7] = ["std::", "core::panic", "alloc::", "dlmalloc::", "__rust", "rust_", "caffeine:engine"];

impl Fault {
    pub(crate) fn new(call: impl Into<String>, error: &wasmtime::Error) -> Self {
        let cause = match error.downcast_ref::<Trap>() {
            Some(Trap::StackOverflow) => "it ran out of stack: look for endless recursion".into(),
            // Compilers keep large locals on a second stack, at the start of the memory, which overflows this way.
            Some(Trap::MemoryOutOfBounds) => {
                "it reached outside its memory: a bad pointer, or it ran out of stack".into()
            }
            _ => error.root_cause().to_string(),
        };
        let frames = error.downcast_ref::<WasmBacktrace>().into_iter().flat_map(WasmBacktrace::frames);
        let names = frames.filter_map(|frame| frame.func_name()).map(|name| {
            let name = format!("{:#}", rustc_demangle::demangle(name));
            name[..name.floor_char_boundary(200)].to_owned()
        });
        let is_own = |name: &String| {
            !name.contains("caffeine_sdk::")
                && !name.contains("__INVENTORY")
                && !PLUMBING.iter().any(|start| name.trim_start_matches('<').starts_with(start))
        };
        let mut backtrace: Vec<_> = names.filter(is_own).collect();
        backtrace.dedup();
        backtrace.truncate(8);
        Self { call: call.into(), cause, backtrace }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} failed: {}", self.call, self.cause)?;
        self.backtrace.iter().try_for_each(|name| write!(f, "\n    in {name}"))
    }
}
