//! Tests that reach below the SDK. Those with compiled Rust guests are end-to-end tests.

mod calls;
mod contract;
