//! What can go wrong with a game.

use caffeine_diagnostics::Problem;

/// Each message names the cause and, where there is one, the cure.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file of the game is missing or wrong: its manifest, a scene, a guest or a saved game.
    #[error(transparent)]
    File(#[from] Problem),
    /// A swap was refused, and the old code runs on.
    #[error("`{guest}` was not swapped, and its old code runs on: {cause}")]
    #[non_exhaustive]
    Swap {
        /// The guest.
        guest: String,
        /// Why.
        cause: String,
    },
    /// One of the game's own guests faulted, and restarting it did not help.
    #[error("guest `{guest}` cannot go on: {cause}")]
    #[non_exhaustive]
    Guest {
        /// The guest.
        guest: String,
        /// Its last fault.
        cause: String,
    },
    /// A replay has gone another way than its recording.
    #[error("{message}")]
    #[non_exhaustive]
    Diverged {
        /// The first after which it is known to differ.
        tick: u64,
        /// With the packages that differ, if any do.
        message: String,
    },
    /// What was asked for cannot be done: a name, a path or a number is wrong, or it is not the time.
    #[error("{0}")]
    Request(String),
    /// The systems cannot be put in order.
    #[error("{0}")]
    Schedule(String),
    /// There is no display or no GPU, or the system refused something.
    #[error("{0}")]
    Device(String),
}

impl Error {
    pub(crate) fn device(cause: impl std::fmt::Display) -> Self {
        Self::Device(cause.to_string())
    }
}

impl From<caffeine_ecs::ScheduleError> for Error {
    fn from(error: caffeine_ecs::ScheduleError) -> Self {
        Self::Schedule(error.to_string())
    }
}
