use caffeine_diagnostics::Problem;

use super::mod_limits::{self, ModLimits};
use super::reader::{Table, Value};

/// `[loop]`: the fixed step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LoopSettings {
    /// Ticks a second, from 1 to 1000.
    pub tick_rate: u32,
    /// The most seconds of simulation that one frame catches up on. Never less than one tick.
    pub max_frame_time: f64,
    /// Whether frames are drawn between the last two ticks.
    pub interpolation: bool,
    /// A move of more pixels than this in one tick is drawn as a jump.
    pub teleport_distance: f32,
    /// The same in 3D, in metres.
    pub teleport_distance_3d: f32,
}

impl Default for LoopSettings {
    fn default() -> Self {
        Self {
            tick_rate: 60,
            max_frame_time: 0.25,
            interpolation: true,
            teleport_distance: 200.0,
            teleport_distance_3d: 5.0,
        }
    }
}

impl LoopSettings {
    pub(super) fn read(table: &Table<'_>) -> Result<Self, Problem> {
        let default = Self::default();
        let tick_rate = table.or("tick_rate", default.tick_rate, |v| v.integer(1..=1000))?;
        // Clamped to less than a tick, the accumulator would never fill.
        let tick = 1.0 / f64::from(tick_rate);
        let frame_time = |value: &Value<'_>| match value.number(0.001..=10.0)? {
            seconds if seconds < tick => Err(value.expected(format!("at least one tick (1/{tick_rate} s)"))),
            seconds => Ok(seconds),
        };
        Ok(Self {
            tick_rate,
            max_frame_time: table.or("max_frame_time", default.max_frame_time.max(tick), frame_time)?,
            interpolation: table.or("interpolation", default.interpolation, Value::boolean)?,
            teleport_distance: table
                .or("teleport_distance", default.teleport_distance, |v| Ok(v.number(0.001..=1e9)? as f32))?,
            teleport_distance_3d: table
                .or("teleport_distance_3d", default.teleport_distance_3d, |v| Ok(v.number(0.001..=1e9)? as f32))?,
        })
    }
}

/// `[limits]`: what guests and assets may use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// The memory of each guest instance in MiB, from 1 to 4096.
    pub memory_mb: u32,
    /// How long one call into a guest may take, from 0.01 to 3600.
    pub watchdog_seconds: f64,
    /// The memory in MiB past which unused assets are dropped, from 0 to 1,048,576.
    pub asset_cache_mb: u32,
    /// The game's voices in a scene, and its emitters that are heard at once, from 1 to 256.
    pub voices: u32,
    /// The code of one function of a guest in KiB, from 1 to 7168.
    pub function_kb: u32,
    /// The number of functions in a guest, from 1 to 1,000,000.
    pub functions: u32,
    /// The code of all a guest's functions in MiB, from 1 to 128.
    pub code_mb: u32,
    /// What mods may use instead.
    pub mods: ModLimits,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            memory_mb: 256,
            watchdog_seconds: 5.0,
            asset_cache_mb: 256,
            voices: 64,
            function_kb: 1024,
            functions: 50_000,
            code_mb: 16,
            mods: ModLimits::default(),
        }
    }
}

impl Limits {
    pub(super) fn read(table: &Table<'_>) -> Result<Self, Problem> {
        let default = Self::default();
        Ok(Self {
            memory_mb: table.or("memory_mb", default.memory_mb, |v| v.integer(1..=4096))?,
            watchdog_seconds: table.or("watchdog_seconds", default.watchdog_seconds, |v| v.number(0.01..=3600.0))?,
            asset_cache_mb: table.or("asset_cache_mb", default.asset_cache_mb, |v| v.integer(0..=1 << 20))?,
            voices: table.or("voices", default.voices, |v| v.integer(1..=256))?,
            function_kb: table.or("function_kb", default.function_kb, |v| v.integer(1..=7168))?,
            functions: table.or("functions", default.functions, |v| v.integer(1..=1_000_000))?,
            code_mb: table.or("code_mb", default.code_mb, |v| v.integer(1..=128))?,
            mods: ModLimits::read(&table.table(&mod_limits::KEYS)?)?,
        })
    }
}
