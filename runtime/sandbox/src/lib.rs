//! Runs guests in wasmtime and binds the engine's WIT.
