//! The errors, conflicts and warnings, each once.

use caffeine_diagnostics::printable;
use std::collections::BTreeSet;
use std::fmt::{self, Display};

/// Of each kind.
const MAX_SHOWN: usize = 200;
const KINDS: [&str; 3] = ["error", "conflict", "warning"];

#[derive(Default)]
pub(super) struct Findings {
    /// The package that is checked.
    about: String,
    /// Whether other packages' findings are shown too. Their errors do not stop a game, and so are warnings.
    pub(super) shows_others: bool,
    /// For each of the kinds, in the order in which they came.
    texts: [Vec<String>; 3],
    seen: BTreeSet<String>,
    faulty: BTreeSet<String>,
}

impl Findings {
    pub(super) fn about(package: &str) -> Self {
        Self { about: package.into(), ..Self::default() }
    }

    pub(super) fn fatal(error: &impl Display) -> Self {
        let mut findings = Self::default();
        findings.error("", error);
        findings
    }

    pub(super) fn error(&mut self, of: &str, text: impl Display) {
        self.faulty.insert(of.into());
        if of == self.about { self.add(0, text.to_string()) } else { self.warning(of, text) }
    }

    pub(super) fn conflict(&mut self, between: [&str; 2], text: impl Display) {
        if self.shows_others || between.contains(&&*self.about) {
            self.add(1, text.to_string());
        }
    }

    pub(super) fn warning(&mut self, of: &str, text: impl Display) {
        if of == self.about || self.shows_others {
            self.add(2, text.to_string());
        }
    }

    pub(super) fn has_errors(&self, of: &str) -> bool {
        self.faulty.contains(of)
    }

    pub(super) fn is_sound(&self) -> bool {
        self.texts[0].is_empty()
    }

    fn add(&mut self, kind: usize, text: String) {
        if self.seen.insert(text.clone()) {
            self.texts[kind].push(text);
        }
    }
}

impl Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut counts = Vec::new();
        for (kind, texts) in KINDS.iter().zip(&self.texts).filter(|(_, texts)| !texts.is_empty()) {
            texts.iter().take(MAX_SHOWN).try_for_each(|text| f.write_str(&line(0, format!("{kind}: {text}"))))?;
            let shown = if texts.len() > MAX_SHOWN { format!(" ({MAX_SHOWN} shown)") } else { String::new() };
            counts.push(format!("{} {kind}{}{shown}", texts.len(), if texts.len() == 1 { "" } else { "s" }));
        }
        writeln!(f, "Found {}.", if counts.is_empty() { "no problems".into() } else { counts.join(", ") })
    }
}

/// A line of the result. Any further lines in `text` are marked, so that they cannot pass for ours.
pub(super) fn line(indent: usize, text: impl AsRef<str>) -> String {
    format!("{:indent$}{}\n", "", printable(text.as_ref()).replace('\n', "\n    | "))
}
