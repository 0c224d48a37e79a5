//! What the readers of a map's files share, and its limits.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use caffeine_assets::Links;
use caffeine_diagnostics::{Problem, decode_text, excerpt};
use caffeine_graphics::tiles::{Map, Picture};
use caffeine_package::{Mod, PackagePath, Right, Subsystem};
use glam::UVec2;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::tree::{self, Element, Mistake, Read};

/// The files of one map, with a repeat counted again, and all that is made of them.
const MAX_BYTES: usize = 256 << 20;
const MAX_BYTES_OF_MOD: usize = 64 << 20;
const MAX_FILES: usize = 1024;
const MAX_REMARKS: usize = 8;
const MAX_IMAGES: usize = 4096;
const MAX_NAME_BYTES: usize = 256;

/// Of all the files of one map.
#[derive(Default)]
pub(crate) struct Shared(Mutex<Tally>);

#[derive(Default)]
struct Tally {
    images: BTreeMap<PackagePath, usize>,
    /// By the index of the image.
    image_keys: Vec<u64>,
    remarks: Vec<String>,
    files: usize,
    bytes: usize,
    fingerprint: u64,
}

impl Shared {
    pub(crate) fn finish(self, map: Map) -> Map {
        let Tally { images, remarks, bytes, fingerprint, .. } = std::mem::take(&mut *self.tally());
        let mut images = Vec::from_iter(images);
        images.sort_unstable_by_key(|&(_, index)| index);
        let images = images.into_iter().map(|(path, _)| path).collect();
        let fingerprint = xxh3_64_with_seed(map.authors.join(" ").as_bytes(), fingerprint);
        Map { images, remarks, fingerprint, bytes: bytes as u64, ..map }
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Reads one file.
pub(crate) struct Reader<'a, 'l> {
    pub(crate) links: &'a mut Links<'l>,
    shared: &'a Shared,
}

/// Reads the root of a file.
type Root<T> = fn(&mut Reader<'_, '_>, &Element) -> Read<T>;

impl Reader<'_, '_> {
    pub(crate) fn read<T>(
        file: &str,
        bytes: &[u8],
        tag: &str,
        links: &mut Links<'_>,
        shared: &Shared,
        body: Root<T>,
    ) -> Result<T, Problem> {
        let before = Some(shared.tally()).map(|tally| (tally.bytes, tally.images.len())).unwrap_or_default();
        if let Some(of) = links.writer().filter(|_| links.is_replacement()) {
            admit_replacement(of).map_err(|cause| Problem::new(file, cause))?;
        }
        let (text, mut reader) = (decode_text(file, bytes)?, Reader { links, shared });
        let read =
            reader.spend(&Element::default(), bytes.len()).and_then(|()| tree::parse(&text, tag)).and_then(|root| {
                root.ensure(root.tag == tag, || {
                    format!("expected a {tag} of Tiled's, found `{}`", excerpt(&root.tag))
                })?;
                body(&mut reader, &root)
            });
        let mut tally = shared.tally();
        if read.is_ok() {
            tally.fingerprint = xxh3_64_with_seed(bytes, tally.fingerprint);
        } else {
            // A mod's broken replacement must leave room for the file that it stood in for.
            tally.bytes = before.0;
            tally.images.retain(|_, &mut index| index < before.1);
            tally.image_keys.truncate(before.1);
        }
        read.map_err(|mistake| match mistake {
            Mistake::Here(offset, cause) => Problem::new(file, cause).at(&text, offset),
            Mistake::Elsewhere(mut problem) => {
                problem.message += &format!("\n  used by {file}");
                problem
            }
        })
    }

    /// Counts memory or work that is about to be taken.
    pub(crate) fn spend(&self, at: &Element, bytes: usize) -> Read<()> {
        let mut tally = self.shared.tally();
        tally.bytes = tally.bytes.saturating_add(bytes);
        let (most, whose) =
            if self.links.writer().is_some() { (MAX_BYTES_OF_MOD, "a mod's") } else { (MAX_BYTES, "a") };
        at.ensure(tally.bytes <= most, || format!("{whose} map with all its files takes at most {} MiB", most >> 20))
    }

    /// Keeps a few remarks on what is read otherwise than Tiled shows it.
    pub(crate) fn note(&self, remark: String) {
        let remarks = &mut self.shared.tally().remarks;
        if remarks.len() < MAX_REMARKS && !remarks.contains(&remark) {
            remarks.push(remark);
        }
    }

    pub(crate) fn resolve(&self, at: &Element, written: &str) -> Read<PackagePath> {
        self.links.resolve(written).map_err(|cause| at.mistake(cause))
    }

    /// Reads a file that `at` names.
    pub(crate) fn follow<T: Send + Sync + 'static>(
        &mut self,
        at: &Element,
        path: &PackagePath,
        tag: &'static str,
        body: Root<T>,
    ) -> Read<T> {
        self.shared.tally().files += 1;
        at.ensure(self.shared.tally().files <= MAX_FILES, || format!("a map uses at most {MAX_FILES} files"))?;
        let shared = self.shared;
        let read =
            |file: &str, bytes: &[u8], links: &mut Links<'_>| Reader::read(file, bytes, tag, links, shared, body);
        self.links.load(path, crate::MAX_FILE_BYTES, &read).map_err(Mistake::Elsewhere)
    }

    /// Stands for the path of one of the map's images.
    pub(crate) fn image_key(&self, index: usize) -> Option<u64> {
        self.shared.tally().image_keys.get(index).copied()
    }

    /// The `<image>` in an element, if it has one.
    pub(crate) fn picture(&self, parent: &Element) -> Read<Option<Picture>> {
        let Some(image) = parent.child("image") else { return Ok(None) };
        image.ensure(image.child("data").is_none(), || "an image must be a file, and not be embedded".into())?;
        let Some(source) = image.get("source").filter(|source| !source.is_empty()) else { return Ok(None) };
        let path = self.links.resolve_asset(source).map_err(|cause| image.mistake(cause))?;
        if image.get("trans").is_some() {
            self.note(format!(
                "the transparent colour of {} is not applied; give the image an alpha channel",
                excerpt(source)
            ));
        }
        let Tally { images, image_keys, .. } = &mut *self.shared.tally();
        let index = *images.entry(path).or_insert_with_key(|path| {
            image_keys.push(xxh3_64_with_seed(path.as_str().as_bytes(), 0));
            image_keys.len() - 1
        });
        image.ensure(index < MAX_IMAGES, || format!("a map uses at most {MAX_IMAGES} images"))?;
        let size = UVec2::new(image.whole("width")?.unwrap_or(0), image.whole("height")?.unwrap_or(0));
        Ok(Some(Picture { image: index, corner: UVec2::ZERO, size }))
    }
}

/// Whoever writes a file of a map decides what stands in the level, and without `physics` its floor would hold nobody.
fn admit_replacement(of: &Mod) -> Result<(), String> {
    if of.grants().has(Right::Write, "TileMap") && of.grants().has(Right::Use, Subsystem::Physics.name()) {
        return Ok(());
    }
    let needs = r#"`write = ["TileMap"]` and `use = ["physics"]`"#;
    Err(format!(
        "a mod needs {needs} to replace a map, a tileset or a template; to change the look, replace the images"
    ))
}

/// A name or a class, which is empty if it is not given.
pub(crate) fn name(at: &Element, text: Option<&str>) -> Read<String> {
    let text = text.unwrap_or_default();
    at.ensure(text.len() <= MAX_NAME_BYTES, || format!("a name or a class has at most {MAX_NAME_BYTES} bytes"))?;
    Ok(text.into())
}
