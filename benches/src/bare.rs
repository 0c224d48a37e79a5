//! A game with nothing in it, for a benchmark to fill.

use anyhow::Result;
use std::fs;
use tempfile::TempDir;

/// Its folder. It starts in `main.json`, and `settings` are more tables of its manifest.
pub(crate) fn game(settings: &str) -> Result<TempDir> {
    let folder = tempfile::tempdir()?;
    let manifest = format!("[package]\nname = 'bench'\n[game]\nstart = 'main.json'\n{settings}");
    fs::write(folder.path().join("caffeine.toml"), manifest)?;
    fs::write(folder.path().join("main.json"), r#"{ "version": 1 }"#)?;
    Ok(folder)
}
