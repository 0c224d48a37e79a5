//! What can go wrong with a guest.

use crate::call::Mark;
use crate::lines::Lines;
use crate::{API_VERSION, backtrace};
use caffeine_ecs::SchemaError;
use std::fmt;
use wasmtime::Trap;

/// A file cannot be used as a guest. Each message names the cause and the cure.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum LoadError {
    #[error("it is not WebAssembly; make it again with `caffeine build`")]
    NotWasm,
    #[error(
        "it is a core WebAssembly module, and a guest is a component; \
         build it with `caffeine build`, or wrap it with `caffeine wrap`"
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
    #[error("it is too large to compile: {0}")]
    TooLarge(String),
    #[error("the compiler failed: {0}")]
    Compiler(String),
    #[error("it imports, exports or aliases a component; a guest may only instantiate one where it defines it")]
    PassesComponent,
    #[error("its declaration is invalid: {0}")]
    Declaration(String),
    #[error("{0}")]
    Refused(String),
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
    /// The call's last `log.mark`: `at PLACE` if the engine refused a request, and else `last seen at PLACE`.
    pub mark: Option<String>,
    /// The guest's own functions, innermost first, with the names and source lines that it was built with.
    pub backtrace: Vec<String>,
}

impl Fault {
    pub(crate) fn new(call: impl Into<String>, error: &wasmtime::Error, lines: &Lines) -> Self {
        let cause = match error.downcast_ref::<Trap>() {
            Some(Trap::StackOverflow) => "it ran out of stack: look for endless recursion".into(),
            // Compilers keep large locals on a second stack, at the start of the memory, which overflows this way.
            Some(Trap::MemoryOutOfBounds) => {
                "it reached outside its memory: a bad pointer, or it ran out of stack".into()
            }
            _ => error.root_cause().to_string(),
        };
        let mark = error.downcast_ref::<Mark>().map(Mark::to_string);
        Self { call: call.into(), cause, mark, backtrace: backtrace::describe(error, lines) }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} failed: {}", self.call, self.cause)?;
        self.mark.iter().try_for_each(|mark| write!(f, "\n    {mark}"))?;
        self.backtrace.iter().try_for_each(|name| write!(f, "\n    in {name}"))
    }
}
