//! What `pack` tells, and the check of a folder for players.

use crate::{run, say};
use anyhow::{Result, ensure};
use caffeine::log::Level;
use caffeine_cli::{Packed, Standalone};
use std::collections::BTreeMap;
use std::path::Path;

/// A line for each file and folder at the top, and one for the whole.
pub(crate) fn summary(packed: &Packed) -> String {
    let mut tops = BTreeMap::<&str, (usize, u64)>::new();
    for (path, bytes) in &packed.files {
        let top = tops.entry(path.as_str().split_inclusive('/').next().unwrap_or_default()).or_default();
        *top = (top.0 + 1, top.1 + bytes);
    }
    let line = |(name, &(count, bytes)): (&&str, _)| {
        let count = if name.ends_with('/') { format!(" ({})", files(count)) } else { String::new() };
        format!("{:>11}  {name}{count}\n", size(bytes))
    };
    format!(
        "{}Packed {} of {} into {}, which has {}.",
        tops.iter().map(line).collect::<String>(),
        files(packed.files.len()),
        size(packed.files.iter().map(|(_, bytes)| bytes).sum()),
        packed.zip.display(),
        size(packed.bytes)
    )
}

/// The folder stays even if it is not sound, to be looked into.
pub(crate) fn standalone(dir: &Path, out: Option<&Path>, runtime: Option<&Path>) -> Result<()> {
    let own = run::this_program()?;
    let Standalone { folder, files, game, others } = caffeine_cli::pack_standalone(dir, out, runtime.unwrap_or(&own))?;
    let written = files.iter().map(|(file, bytes)| format!("{:>11}  {}\n", size(*bytes), file.display()));
    let kept = others.iter().map(|file| format!("{:>11}  {}\n", "was there", file.display()));
    say(&format!("{}\n\n{}", summary(&game), written.chain(kept).collect::<String>().trim_end()));

    // The result says all that the log would.
    caffeine::log::set_level(Level::Fatal);
    let checked = caffeine::tools::check(&game.zip, None, |game| run::with_mods(game, &own, &[]));
    say(checked.findings.trim_end());
    ensure!(checked.is_sound, "{} is written, but is not fit to hand out", folder.display());
    let program = files.first().map(|(program, _)| folder.join(program)).unwrap_or_default();
    say(&format!("Hand out the folder {}. Players run {}.", folder.display(), program.display()));
    Ok(())
}

fn files(count: usize) -> String {
    format!("{count} {}", if count == 1 { "file" } else { "files" })
}

fn size(bytes: u64) -> String {
    match [(30, "GiB"), (20, "MiB"), (10, "KiB")].into_iter().find(|(bits, _)| bytes >> bits > 0) {
        Some((bits, unit)) => format!("{:.1} {unit}", bytes as f64 / f64::from(1 << bits)),
        None => format!("{bytes} B"),
    }
}
