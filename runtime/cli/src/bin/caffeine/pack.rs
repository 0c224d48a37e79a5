//! What `pack` tells.

use caffeine_cli::{Packed, Standalone};
use std::collections::BTreeMap;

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

/// A line for each file, and what players run.
pub(crate) fn standalone_summary(Standalone { folder, files, others }: &Standalone) -> String {
    let written = files.iter().map(|(file, bytes)| format!("{:>11}  {}\n", size(*bytes), file.display()));
    let kept = others.iter().map(|file| format!("{:>11}  {}\n", "was there", file.display()));
    let program = files.first().map(|(program, _)| folder.join(program)).unwrap_or_default();
    let lines: String = written.chain(kept).collect();
    format!("{lines}Hand out the folder {}. Players run {}.", folder.display(), program.display())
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
