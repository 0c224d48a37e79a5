//! The caffeine command.
