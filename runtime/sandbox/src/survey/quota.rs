//! The limits on a component, and how passing one is worded.

use crate::error::LoadError;
use caffeine_package::Limits;

/// How much code a guest may ask the engine to compile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CodeLimits {
    /// The size of one function. What else makes a function dear to compile is limited in proportion.
    pub function_bytes: u64,
    /// The number of functions, in all modules.
    pub functions: u64,
    /// The size of all functions together.
    pub code_bytes: u64,
}

impl From<Limits> for CodeLimits {
    fn from(limits: Limits) -> Self {
        Self {
            function_bytes: u64::from(limits.function_kb) << 10,
            functions: limits.functions.into(),
            code_bytes: u64::from(limits.code_mb) << 20,
        }
    }
}

impl Default for CodeLimits {
    fn default() -> Self {
        Limits::default().into()
    }
}

impl CodeLimits {
    pub(super) fn function_bytes(self) -> Quota {
        Quota { of: "bytes of code", most: self.function_bytes, setting: Some("function_kb") }
    }

    pub(super) fn branches(self) -> Quota {
        Quota { of: "branches", most: self.function_bytes / 16, setting: Some("function_kb") }
    }

    /// The compiler keeps a value for each local in each block, and passes it along each branch.
    pub(super) fn tangle(self) -> Quota {
        let most = self.function_bytes.saturating_mul(16);
        Quota { of: "locals times branches", most, setting: Some("function_kb") }
    }

    /// Any instruction may make a value that stays alive across every branch, without a local to show for it.
    pub(super) fn sprawl(self) -> Quota {
        Quota {
            of: "bytes times branches",
            most: self.function_bytes.saturating_mul(4096),
            setting: Some("function_kb"),
        }
    }

    pub(super) fn total_tangle(self) -> Quota {
        Quota { of: "locals times branches", most: self.code_bytes.saturating_mul(4), setting: Some("code_mb") }
    }

    /// What cannot be laid out ahead is compiled into one function that fills the module's tables and memories.
    pub(super) fn initializers(self) -> Quota {
        let of = "globals, segments and table entries in one module";
        Quota { of, most: self.function_bytes / 8, setting: Some("function_kb") }
    }

    pub(super) fn functions(self) -> Quota {
        Quota { of: "functions", most: self.functions, setting: Some("functions") }
    }

    pub(super) fn code_bytes(self) -> Quota {
        Quota { of: "bytes of code", most: self.code_bytes, setting: Some("code_mb") }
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
pub(crate) const INSTANCES: Quota = Quota::fixed("instances of modules", 64);
pub(crate) const TABLES: Quota = Quota::fixed("tables", 64);
/// Each reserves gigabytes of address space, however small it is.
pub(crate) const MEMORIES: Quota = Quota::fixed("memories", 8);
/// Each may get a compiled adapter.
pub(super) const CROSSINGS: Quota = Quota::fixed("lifted and lowered functions", 2048);
pub(super) const WIRING_BYTES: Quota = Quota::fixed("bytes of component types and wiring", 1 << 20);

#[derive(Clone, Copy)]
pub(crate) struct Quota {
    of: &'static str,
    pub(crate) most: u64,
    setting: Option<&'static str>,
}

impl Quota {
    const fn fixed(of: &'static str, most: u64) -> Self {
        Self { of, most, setting: None }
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
            let cure = self.setting.map(|key| format!("; a game raises that with `{key}` under `[limits]`"));
            format!("{count} {}, and the limit is {}{}", self.of, self.most, cure.unwrap_or_default())
        })
    }
}
