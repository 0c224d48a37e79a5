//! The frames of a fault that its author cares about.

use crate::lines::{Line, Lines};
use caffeine_diagnostics::printable;
use std::fmt::{self, Write};
use wasmtime::{FrameInfo, WasmBacktrace};

/// How many frames wasmtime records. A panic spends a dozen on plumbing before the author's first.
pub(crate) const CAPTURED_FRAMES: usize = 64;
const SHOWN_FRAMES: usize = 12;
/// Of a function's name or a file's.
const MAX_NAME_BYTES: usize = 200;

/// Frames that are the same for every Rust panic or system.
const PLUMBING: [&str; 7] = ["std::", "core::", "alloc::", "dlmalloc::", "__rust", "rust_", "caffeine:engine"];
/// The same for C: its bindings, and what stands in for the C library's ways to fail.
const C_PLUMBING: [&str; 8] = [
    "caffeine_engine_",
    "exports_caffeine_engine_",
    "__wasm_",
    "__wasi_",
    "__ubsan_",
    "__assert_fail",
    "_Exit",
    "wasi_snapshot_preview1",
];

/// `function at file:line:column`, or as much of that as is known, innermost first.
pub(crate) fn describe(error: &wasmtime::Error, lines: &Lines) -> Vec<String> {
    let frames = error.downcast_ref::<WasmBacktrace>().into_iter().flat_map(WasmBacktrace::frames);
    let mut shown: Vec<_> = frames.flat_map(|frame| describe_frame(frame, lines)).collect();
    shown.dedup();
    shown.truncate(SHOWN_FRAMES);
    shown
}

/// One frame of the machine's stands for every function that is inlined there.
fn describe_frame(frame: &FrameInfo, lines: &Lines) -> Vec<String> {
    let placed = frame.module_offset().into_iter().flat_map(|offset| lines.at(offset));
    let mut shown: Vec<_> = placed.take(SHOWN_FRAMES).map(describe_line).collect();
    if shown.is_empty() {
        shown.extend(frame.func_name().map(function_name).filter(|name| !is_plumbing(name)));
    }
    // What `guest!` and the derives expand to counts as the author's source.
    shown.retain(|text| !text.contains("__INVENTORY"));
    shown
}

fn describe_line(Line { function, file, line, column }: Line<'_>) -> String {
    let (function, file) = (clipped(format_args!("{function}")), clipped(format_args!("{file}")));
    match (line, column) {
        (0, _) => format!("{function} at {file}"),
        (_, 0) => format!("{function} at {file}:{line}"),
        _ => format!("{function} at {file}:{line}:{column}"),
    }
}

/// A name from a module's name section, fit to be shown.
pub(crate) fn function_name(symbol: &str) -> String {
    clipped(format_args!("{:#}", rustc_demangle::demangle(symbol)))
}

fn is_plumbing(name: &str) -> bool {
    let is_sdks = name.contains("caffeine_sdk::") || (name.starts_with("caf_") && name.ends_with('_'));
    is_sdks || PLUMBING.iter().chain(&C_PLUMBING).any(|start| name.trim_start_matches('<').starts_with(start))
}

/// The start of a name, on one line. Formatting stops there, since a short symbol can demangle to a megabyte.
fn clipped(name: fmt::Arguments<'_>) -> String {
    struct Clip(String);
    impl Write for Clip {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let fitting = &text[..text.floor_char_boundary(MAX_NAME_BYTES - self.0.len())];
            self.0.push_str(fitting);
            if fitting.len() == text.len() { Ok(()) } else { Err(fmt::Error) }
        }
    }
    let mut clip = Clip(String::new());
    let ending = if clip.write_fmt(name).is_ok() { "" } else { "..." };
    printable(&clip.0).replace('\n', "\\n") + ending
}
