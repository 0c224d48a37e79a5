//! Where a guest last said that it was.

use caffeine_diagnostics::printable;
use std::fmt;

const MAX_PLACE_BYTES: usize = 512;

/// It becomes the context of a failed call's error, and so leaves the cause as it is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mark {
    place: String,
    /// The engine has refused a request. Any other fault may come long after the mark.
    pub(crate) is_refused: bool,
}

impl Mark {
    pub(crate) fn set(&mut self, place: &str) {
        place[..place.floor_char_boundary(MAX_PLACE_BYTES)].clone_into(&mut self.place);
    }

    /// Ends the call, and gives the mark to its error, if it has both.
    pub(crate) fn attach<T>(&mut self, result: wasmtime::Result<T>) -> wasmtime::Result<T> {
        let result = result.map_err(|error| if self.place.is_empty() { error } else { error.context(self.clone()) });
        self.place.clear();
        self.is_refused = false;
        result
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = if self.is_refused { "at" } else { "last seen at" };
        write!(f, "{words} {}", printable(&self.place).replace('\n', "\\n"))
    }
}
