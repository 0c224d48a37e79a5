//! Files of the checkout that travel inside the binary.

/// Paths, with `/` between their parts, and contents.
pub(crate) type Files<'a> = &'a [(&'a str, &'a [u8])];

/// The Rust SDK with all that it needs, in the layout of the checkout.
pub(crate) const SDK: Files = include!(concat!(env!("OUT_DIR"), "/sdk.rs"));

pub(crate) const RUST_TEMPLATE: Files = include!(concat!(env!("OUT_DIR"), "/rust_template.rs"));

/// With [`RUST_TEMPLATE`]'s files for cargo and git, it makes a mod.
pub(crate) const RUST_MOD_TEMPLATE: Files = include!(concat!(env!("OUT_DIR"), "/rust_mod_template.rs"));

/// The engine's lock file. A project that starts from it gets the versions that the SDK was tested
/// with, and cargo drops the other entries on the first build.
pub(crate) const CARGO_LOCK: &[u8] = include_bytes!("../../../Cargo.lock");
