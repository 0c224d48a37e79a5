//! End-to-end tests: real guests, built by the real command, in the real engine. They are one binary, to link once.

mod sdk_types;
mod support;
