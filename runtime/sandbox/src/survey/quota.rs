//! The limits on a component, and how passing one is worded.

use crate::error::LoadError;
use crate::program::MAX_COMPONENT_BYTES;
use caffeine_package::{Limits, ModLimits};

/// How much code a guest may ask the engine to compile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CodeLimits {
    /// The size of the file.
    pub component_bytes: u64,
    /// The size of one function. What else makes a function dear to compile is limited in proportion.
    pub function_bytes: u64,
    /// The number of functions, in all modules.
    pub functions: u64,
    /// The size of all functions together.
    pub code_bytes: u64,
    /// Each reserves gigabytes of address space, however small it is.
    pub memories: usize,
    /// The number of tables.
    pub tables: usize,
    /// The number of instances of modules.
    pub instances: usize,
    /// What compiling may cost. A mod has this, and a game's own guest does not.
    pub compile: Option<CompileLimits>,
}

/// The limits of the process that compiles a mod.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CompileLimits {
    /// Processor time.
    pub seconds: u32,
    /// Memory, in MiB.
    pub mb: u32,
}

impl From<Limits> for CodeLimits {
    fn from(limits: Limits) -> Self {
        Self {
            component_bytes: MAX_COMPONENT_BYTES,
            function_bytes: u64::from(limits.function_kb) << 10,
            functions: limits.functions.into(),
            code_bytes: u64::from(limits.code_mb) << 20,
            memories: 8,
            tables: 64,
            instances: 64,
            compile: None,
        }
    }
}

impl From<ModLimits> for CodeLimits {
    fn from(limits: ModLimits) -> Self {
        Self {
            component_bytes: u64::from(limits.component_mb) << 20,
            function_bytes: u64::from(limits.function_kb) << 10,
            functions: limits.functions.into(),
            code_bytes: u64::from(limits.code_mb) << 20,
            memories: limits.memories as usize,
            tables: limits.tables as usize,
            instances: limits.instances as usize,
            compile: Some(CompileLimits { seconds: limits.compile_seconds, mb: limits.compile_mb }),
        }
    }
}

impl Default for CodeLimits {
    fn default() -> Self {
        Limits::default().into()
    }
}

impl CodeLimits {
    pub(super) fn component_bytes(self) -> Quota {
        self.set_for_mods("bytes", self.component_bytes, "component_mb")
    }

    pub(super) fn function_bytes(self) -> Quota {
        self.set("bytes of code", self.function_bytes, "function_kb")
    }

    pub(super) fn branches(self) -> Quota {
        self.set("branches", self.function_bytes / 16, "function_kb")
    }

    /// The compiler keeps a value for each local in each block, and passes it along each branch.
    pub(super) fn tangle(self) -> Quota {
        self.set("locals times branches", self.function_bytes.saturating_mul(16), "function_kb")
    }

    /// Any instruction may make a value that stays alive across every branch, without a local to show for it.
    pub(super) fn sprawl(self) -> Quota {
        self.set("bytes times branches", self.function_bytes.saturating_mul(4096), "function_kb")
    }

    pub(super) fn total_tangle(self) -> Quota {
        self.set("locals times branches", self.code_bytes.saturating_mul(4), "code_mb")
    }

    /// What cannot be laid out ahead is compiled into one function that fills the module's tables and memories.
    pub(super) fn initializers(self) -> Quota {
        self.set("globals, segments and table entries in one module", self.function_bytes / 8, "function_kb")
    }

    pub(super) fn functions(self) -> Quota {
        self.set("functions", self.functions, "functions")
    }

    pub(super) fn code_bytes(self) -> Quota {
        self.set("bytes of code", self.code_bytes, "code_mb")
    }

    pub(super) fn memories(self) -> Quota {
        self.set_for_mods("memories", self.memories as u64, "memories")
    }

    pub(super) fn tables(self) -> Quota {
        self.set_for_mods("tables", self.tables as u64, "tables")
    }

    pub(super) fn instances(self) -> Quota {
        self.set_for_mods("instances of modules", self.instances as u64, "instances")
    }

    fn set(self, of: &'static str, most: u64, key: &'static str) -> Quota {
        Quota { of, most, setting: if self.compile.is_some() { Setting::Mods(key) } else { Setting::Game(key) } }
    }

    fn set_for_mods(self, of: &'static str, most: u64, key: &'static str) -> Quota {
        if self.compile.is_some() { self.set(of, most, key) } else { Quota::fixed(of, most) }
    }
}

pub(super) const LOCALS: Quota = Quota::fixed("locals", 10_000);
/// The time grows with the cube of it: 2,000 take 14 KB and ten seconds.
pub(super) const LOOP_DEPTH: Quota = Quota::fixed("loops inside one another", 32);
/// A call or a branch of two bytes moves this many values.
pub(super) const PARAMETERS: Quota = Quota::fixed("parameters in one function type", 128);
pub(super) const RESULTS: Quota = Quota::fixed("results in one function type", 16);
/// Each gets a compiled trampoline.
pub(super) const TYPES: Quota = Quota::fixed("function types", 8192);
pub(super) const LINKS: Quota = Quota::fixed("imports and exports of modules", 65_536);
pub(super) const CONSTANT_BYTES: Quota = Quota::fixed("bytes in one constant expression", 32);
pub(super) const MODULES: Quota = Quota::fixed("modules", 64);
pub(super) const COMPONENTS: Quota = Quota::fixed("components", 64);
/// Each may get a compiled adapter.
pub(super) const CROSSINGS: Quota = Quota::fixed("lifted and lowered functions", 2048);
pub(super) const WIRING_BYTES: Quota = Quota::fixed("bytes of component types and wiring", 1 << 20);

#[derive(Clone, Copy)]
pub(super) struct Quota {
    of: &'static str,
    pub(super) most: u64,
    setting: Setting,
}

/// The key that raises a limit.
#[derive(Clone, Copy)]
enum Setting {
    Fixed,
    Game(&'static str),
    Mods(&'static str),
}

impl Quota {
    const fn fixed(of: &'static str, most: u64) -> Self {
        Self { of, most, setting: Setting::Fixed }
    }

    /// Refuses a component that has this many.
    pub(super) fn check(self, count: u64) -> Result<(), LoadError> {
        self.excess(count).map_or(Ok(()), |excess| Err(LoadError::TooLarge(format!("it has at least {excess}"))))
    }

    /// Adds to a running total, and checks that.
    pub(super) fn charge(self, total: &mut u64, count: impl Into<u64>) -> Result<(), LoadError> {
        *total = total.saturating_add(count.into());
        self.check(*total)
    }

    /// What to say if this many are too many.
    pub(super) fn excess(self, count: u64) -> Option<String> {
        (count > self.most).then(|| {
            let cure = match self.setting {
                Setting::Fixed => String::new(),
                Setting::Game(key) => format!("; a game raises that with `{key}` under `[limits]`"),
                Setting::Mods(key) => ModLimits::cure(key),
            };
            format!("{count} {}, and the limit is {}{cure}", self.of, self.most)
        })
    }
}
