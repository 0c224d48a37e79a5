//! Gameplay in C, Python and JavaScript, beside Rust, and in a language with no SDK.

mod c;
mod conformance;
mod js;
mod marks;
mod maths;
mod projects;
mod python;
mod relay;
#[cfg(unix)]
mod zig;

use crate::support::{Outcome, build, caffeine, checkout, copy_sources};
use std::fs;
use std::path::Path;

/// One test for each language, which calls the function of this name with it.
macro_rules! for_each_language {
    ($test:ident: $($language:ident),+) => {
        mod $test {
            $(#[test]
            fn $language() {
                super::$test(stringify!($language));
            })+
        }
    };
}
pub(crate) use for_each_language;

/// The component of one language's version of a guest under `tests/guests`.
fn version(guest: &str, language: &str) -> Vec<u8> {
    fs::read(build(checkout().join("tests/guests").join(guest).join(language)).join("build/main.wasm")).unwrap()
}

/// A copy of the conformance game, with one language's code.
pub(crate) fn conformance_game(language: &str) -> tempfile::TempDir {
    let game = tempfile::tempdir().unwrap();
    copy_sources(&checkout().join("tests/guests/conformance/game"), game.path());
    fs::write(game.path().join("main.wasm"), version("conformance", language)).unwrap();
    game
}

fn run(folder: &Path, arguments: &str) -> Outcome {
    Outcome::of(caffeine().current_dir(folder).args(arguments.split(' ')))
}

/// The one line of the sources in `folder`'s `src` that has this text, as `src/FILE:LINE`.
fn place_of(text: &str, folder: &Path) -> String {
    let mut places = Vec::new();
    for file in fs::read_dir(folder.join("src")).unwrap().map(Result::unwrap).filter(|file| file.path().is_file()) {
        let source = fs::read_to_string(file.path()).unwrap();
        let lines = source.lines().zip(1..).filter(|(line, _)| line.contains(text));
        places.extend(lines.map(|(_, line)| format!("src/{}:{line}", file.file_name().display())));
    }
    assert_eq!(places.len(), 1, "{text:?} is at {places:?}");
    places.remove(0)
}
