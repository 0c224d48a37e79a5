//! The paths in values. Each is relative to the package of the file that has it.

use super::owners::Author;
use super::{Job, Outcome};
use crate::AssetRef;
use crate::file::SceneFile;
use crate::file::template::{Row, name_in};
use crate::file::text::Place;
use caffeine_diagnostics::excerpt;
use caffeine_ecs::{Referent, TypeId};
use caffeine_package::{Library, ModLimits, PackagePath};
use caffeine_schema::Asset;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

/// Where an `AssetRef` has its `path`.
const PATH: Range<usize> = std::mem::offset_of!(AssetRef, path)..std::mem::offset_of!(AssetRef, handle);

pub(super) struct Paths<'a> {
    library: Option<&'a Library>,
    job: &'a Job<'a>,
    asset_ref: Option<TypeId>,
    /// By the mod that wrote the path, and the path as it is written.
    handles: RefCell<FxHashMap<Option<&'a str>, HashMap<String, Asset>>>,
    named: RefCell<FxHashMap<u64, String>>,
}

impl<'a> Paths<'a> {
    pub(super) fn new(scene: &'a SceneFile, job: &'a Job<'a>) -> Self {
        let (library, asset_ref) = (scene.library.as_ref(), job.types.of::<AssetRef>());
        Self { library, job, asset_ref, handles: RefCell::default(), named: RefCell::default() }
    }

    pub(super) fn handle(&self, author: Option<&Author<'a>>, text: &str) -> Result<Asset, String> {
        let (mut handles, author) = (self.handles.borrow_mut(), author.map(|author| author.name));
        let known = handles.entry(author).or_default();
        if let Some(&handle) = known.get(text) {
            return Ok(handle);
        }
        if text.contains('\0') {
            return Err("a path holds no NUL".into());
        }
        let (path, must_be_there) = match self.library {
            Some(library) => {
                let most = library.game().manifest().limits.mods.files;
                if author.is_some() && known.len() >= most as usize {
                    return Err(format!("a mod names at most {most} assets in a scene{}", ModLimits::cure("files")));
                }
                let path = library.resolve(package(library, author), text).map_err(|error| error.to_string())?;
                // The paths that a mod invents count against itself alone.
                (path.to_string(), author.is_some() && path.package() != author)
            }
            None => (text.replace('\\', "/"), false),
        };
        let handle = (self.job.find)(&path, must_be_there)?;
        known.insert(text.into(), handle);
        self.named.borrow_mut().entry(handle.to_bits()).or_insert(path);
        Ok(handle)
    }

    /// Gives the outcome its assets. Those of the patches that were left out are not among them.
    pub(super) fn finish(self, Outcome { template, lent_assets, .. }: &mut Outcome) {
        let (mut named, spawner) = (self.named.into_inner(), self.job.terms.spawner.as_deref());
        let of_others = self.handles.into_inner().into_iter().filter(|&(of, _)| of.is_some() && of != spawner);
        lent_assets.extend(of_others.flat_map(|(_, handles)| handles.into_values()));
        if self.library.is_some_and(|library| library.mods().next().is_some()) {
            let mut used = FxHashSet::default();
            template.visit_references(Referent::Asset, |handle| _ = used.insert(handle));
            named.retain(|handle, _| used.contains(handle));
        }
        template.assets = named;
    }

    /// The `path` in the fields of a component, if that is an `AssetRef`.
    pub(super) fn written_in<'p>(&self, id: TypeId, fields: Place<'p>) -> Option<Place<'p>> {
        (Some(id) == self.asset_ref).then(|| fields.get("path"))?
    }

    /// Spells the path that a file has just put into an `AssetRef` as the entity's owner would.
    pub(super) fn take_written(
        &self,
        row: &mut Row,
        author: Option<&Author<'_>>,
        owner: Option<&str>,
    ) -> Result<(), String> {
        let Some((library, field)) = self.field(row).filter(|_| author.is_some() || owner.is_some()) else {
            return Ok(());
        };
        let (author, owner) = (package(library, author.map(|author| author.name)), package(library, owner));
        let path = library.resolve(author, name_in(field)).map_err(|error| error.to_string())?;
        // Whoever comes to own the entity, the path must fit.
        put(field, path.within(library.home(&path)).as_str())?;
        let text = library.spell(owner, &path);
        library.resolve(owner, &text).map_err(|error| format!("the entity is `{owner}`'s, and {error}"))?;
        put(field, &text)
    }

    /// Spells the path in an `AssetRef` for the entity's next owner. A bad one stays, to be reported as it is used.
    pub(super) fn hand_over(&self, row: &mut Row, from: Option<&str>, to: &str) -> Result<(), String> {
        let Some((library, field)) = self.field(row) else { return Ok(()) };
        let Ok(path) = PackagePath::qualified(name_in(field)) else { return Ok(()) };
        let whole = path.within(path.package().unwrap_or(package(library, from)));
        put(field, &library.spell(to, &whole))
    }

    fn field<'r>(&self, row: &'r mut Row) -> Option<(&'a Library, &'r mut [u8])> {
        Some((self.library?, &mut row.get_mut(self.asset_ref?)?[PATH])).filter(|(_, field)| field[0] != 0)
    }
}

fn package<'a>(library: &'a Library, of: Option<&'a str>) -> &'a str {
    of.unwrap_or(&library.game().manifest().name)
}

fn put(field: &mut [u8], text: &str) -> Result<(), String> {
    if text.len() > field.len() {
        return Err(format!("`AssetRef.path` holds {} bytes, and `{}` has {}", field.len(), excerpt(text), text.len()));
    }
    field.fill(0);
    field[..text.len()].copy_from_slice(text.as_bytes());
    Ok(())
}
