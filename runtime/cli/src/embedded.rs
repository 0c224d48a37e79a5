//! Files of the checkout that travel inside the binary.

/// A path, with `/` between its parts, and the contents.
pub(crate) type File<'a> = (&'a str, &'a [u8]);

/// The SDKs with all that they need, in the layout of the checkout.
pub(crate) const SDK: &[File] = include!(concat!(env!("OUT_DIR"), "/sdk.rs"));

/// `game` and `mod` hold what a project has in any language, and `NAME` and `NAME-mod` the rest.
pub(crate) const TEMPLATES: &[File] = include!(concat!(env!("OUT_DIR"), "/templates.rs"));

/// The engine's lock file. A project that starts from it gets the versions that the SDK was tested
/// with, and cargo drops the other entries on the first build.
pub(crate) const CARGO_LOCK: &[u8] = include_bytes!("../../../Cargo.lock");

/// The files in a folder, by their paths from it.
pub(crate) fn inside<'a>(files: &'a [File<'a>], folder: &str) -> impl Iterator<Item = File<'a>> {
    files.iter().filter_map(move |&(path, bytes)| Some((path.strip_prefix(folder)?.strip_prefix('/')?, bytes)))
}
