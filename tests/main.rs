//! End-to-end tests: real guests, built by the real command, in the real engine. They are one binary, to link once.

mod allocations;
mod dev;
mod embedding;
mod faults;
mod messages;
mod pictures;
mod sdk;
mod sdk_types;
mod support;
mod swaps;
mod swarm;
mod wasi;
#[cfg(target_os = "linux")]
mod window;
