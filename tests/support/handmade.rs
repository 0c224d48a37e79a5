//! Guests written in WebAssembly's text format, for what no compiler would make.

use super::small_game;
use std::fs;
use std::process::Command;

/// A guest with one system. Its code can call `$log`, `$mark`, `$fail` and `$print` with a text's address and length.
pub(crate) struct Handmade {
    /// More fields of its module.
    pub(crate) fields: String,
    /// The code of `start`.
    pub(crate) start: String,
    /// The code of `run`.
    pub(crate) run: String,
    pub(crate) declaration: String,
    /// At address 4096. `restore` gives it as its error, unless it is empty.
    pub(crate) text: String,
}

impl Default for Handmade {
    fn default() -> Self {
        let declaration = r#"{ "version": 1, "types": [], "systems": [{ "name": "work" }] }"#.into();
        Self { fields: String::new(), start: String::new(), run: String::new(), declaration, text: String::new() }
    }
}

/// Any bytes as a string of the text format.
pub(crate) fn quoted(bytes: impl AsRef<[u8]>) -> String {
    format!(
        "\"{}\"",
        bytes.as_ref().iter().flat_map(|byte| format!("\\{byte:02x}").into_bytes()).map(char::from).collect::<String>()
    )
}

impl Handmade {
    pub(crate) fn component(&self) -> Vec<u8> {
        let Self { fields, start, run, declaration, text } = self;
        let results = [8192, declaration.len(), 0, 0, usize::from(!text.is_empty()), 4096, text.len()]
            .map(|word| (word as u32).to_le_bytes());
        let (results, text, declaration) = (quoted(results.concat()), quoted(text), quoted(declaration));
        let options = r#"(memory (core memory $memory "memory"))"#;
        wat::parse_str(format!(
            r#"(component
            (import "caffeine:engine/log@1.0.0" (instance $log
                (type $levels (enum "trace" "info" "warn" "error"))
                (export "level" (type $level (eq $levels)))
                (export "write" (func (param "level" $level) (param "message" string)))
                (export "mark" (func (param "place" string)))
                (export "fail" (func (param "message" string)))))
            (import "wasi:io/error@0.2.0" (instance $errors (export "error" (type (sub resource)))))
            (alias export $errors "error" (type $error))
            (import "wasi:io/streams@0.2.0" (instance $streams
                (export "output-stream" (type $stream (sub resource)))
                (type $cases (variant (case "last-operation-failed" (own $error)) (case "closed")))
                (export "stream-error" (type $failure (eq $cases)))
                (export "[method]output-stream.write"
                    (func (param "self" (borrow $stream)) (param "contents" (list u8)) (result (result (error $failure)))))))
            (alias export $streams "output-stream" (type $stream))
            (import "wasi:cli/stdout@0.2.0" (instance $stdout (export "get-stdout" (func (result (own $stream))))))
            (core module $Memory (memory (export "memory") 2))
            (core instance $memory (instantiate $Memory))
            (core func $write (canon lower (func $log "write") {options}))
            (core func $mark (canon lower (func $log "mark") {options}))
            (core func $fail (canon lower (func $log "fail") {options}))
            (core func $stdout (canon lower (func $stdout "get-stdout")))
            (core func $put (canon lower (func $streams "[method]output-stream.write") {options}))
            (core module $Main
                (import "memory" "memory" (memory 2))
                (import "host" "write" (func $write (param i32 i32 i32)))
                (import "host" "mark" (func $mark (param i32 i32)))
                (import "host" "fail" (func $fail (param i32 i32)))
                (import "host" "stdout" (func $stdout (result i32)))
                (import "host" "put" (func $put (param i32 i32 i32 i32)))
                (data (i32.const 0) {results}) (data (i32.const 4096) {text}) (data (i32.const 8192) {declaration})
                (func $log (param i32 i32) (call $write (i32.const 1) (local.get 0) (local.get 1)))
                (func $print (param i32 i32) (call $put (call $stdout) (local.get 0) (local.get 1) (i32.const 64)))
                (func (export "allocate") (param i32 i32 i32 i32) (result i32) i32.const 128)
                (func (export "declare") (result i32) i32.const 0)
                (func $start (export "start") (param i32) {start})
                (func $run (export "run") (param i32) {run})
                (func (export "save") (result i32) i32.const 8)
                (func (export "restore") (param i32 i32) (result i32) i32.const 16)
                (func (export "stop"))
                {fields})
            (core instance $main (instantiate $Main (with "memory" (instance $memory)) (with "host" (instance
                (export "write" (func $write)) (export "mark" (func $mark)) (export "fail" (func $fail))
                (export "stdout" (func $stdout)) (export "put" (func $put))))))
            (type $reason (enum "fresh" "loaded" "swapped" "restarted"))
            (func $declare (result string) (canon lift (core func $main "declare") {options}))
            (func $start (param "reason" $reason) (canon lift (core func $main "start")))
            (func $run (param "system" u32) (canon lift (core func $main "run")))
            (func $save (result (list u8)) (canon lift (core func $main "save") {options}))
            (func $restore (param "state" (list u8)) (result (result (error string)))
                (canon lift (core func $main "restore") {options} (realloc (core func $main "allocate"))))
            (func $stop (canon lift (core func $main "stop")))
            (instance $lifecycle (export "start-reason" (type $reason))
                (export "declare" (func $declare)) (export "start" (func $start)) (export "run" (func $run))
                (export "save" (func $save)) (export "restore" (func $restore)) (export "stop" (func $stop)))
            (export "caffeine:engine/lifecycle@1.0.0" (instance $lifecycle)))"#
        ))
        .unwrap()
    }
}

/// Runs a component for five ticks, as the only guest of a game with these extra lines in its manifest.
pub(crate) fn play(component: &[u8], manifest: &str, adjust: impl FnOnce(&mut Command)) -> super::Outcome {
    let game = small_game(&format!("[[guest]]\nname = 'main'\nfile = 'main.wasm'\n{manifest}"), "");
    fs::write(game.path().join("main.wasm"), component).unwrap();
    let mut command = super::caffeine();
    command.current_dir(game.path()).args(["run", "--headless", "--ticks", "5"]);
    adjust(&mut command);
    super::Outcome::of(&mut command)
}
