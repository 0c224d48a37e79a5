//! Writes a zip in which nothing tells when, where or by whom it was made.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use caffeine_diagnostics::Problem;
use caffeine_package::{Package, PackagePath, ZipLimits};
use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use super::contents::{Contents, Kind};
use super::rules::ends_in;
use crate::error::{Error, failed_to};

/// Deflate gains nothing on these, and would slow their loading.
const COMPRESSED: [&str; 17] = [
    "png", "jpg", "jpeg", "webp", "gif", "avif", "ogg", "opus", "mp3", "flac", "mp4", "webm", "woff2", "zip", "gz",
    "xz", "zst",
];

/// The start of 2000, in Unix time. That of 1980 would lie before the format's first day in half the time zones.
const TIME: i64 = 946_684_800;

type Writer<'a> = ZipArchiveWriter<BufWriter<&'a File>>;

/// Returns the files with their sizes. `name` is what messages call `file`.
pub(super) fn write(
    package: &Package,
    contents: &Contents,
    file: &File,
    name: &Path,
) -> Result<Vec<(PackagePath, u64)>, Error> {
    let failed = |error| failed_to("write", name)(io::Error::other(error));
    let mut zip = ZipArchiveWriter::new(BufWriter::new(file));
    let mut files = Vec::new();
    for (path, kind) in contents {
        if *kind == Kind::EmptyFolder {
            let folder = format!("{path}/");
            let folder = zip.new_dir(&*folder).last_modified(UtcDateTime::from_unix(TIME));
            folder.unix_permissions(0o040_755).create().map_err(failed)?;
            continue;
        }
        let bytes = package.read(path, ZipLimits::default().unpacked_bytes).map_err(Problem::from)?;
        add_file(&mut zip, path, &bytes).map_err(failed)?;
        files.push((path.clone(), bytes.len() as u64));
    }
    zip.finish().map_err(failed)?.flush().map_err(failed_to("write", name))?;
    Ok(files)
}

fn add_file(zip: &mut Writer<'_>, path: &PackagePath, bytes: &[u8]) -> Result<(), rawzip::Error> {
    let is_stored = ends_in(path, &COMPRESSED);
    let (mut entry, config) = (zip.new_file(path.as_str()))
        .compression_method(if is_stored { CompressionMethod::STORE } else { CompressionMethod::DEFLATE })
        .last_modified(UtcDateTime::from_unix(TIME))
        .unix_permissions(0o100_644)
        .start()?;
    let descriptor = if is_stored {
        let mut writer = config.wrap(&mut entry);
        writer.write_all(bytes)?;
        writer.finish()?.1
    } else {
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        writer.write_all(bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        descriptor
    };
    entry.finish(descriptor).map(drop)
}
