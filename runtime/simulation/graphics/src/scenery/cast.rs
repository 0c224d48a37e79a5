//! The models of one picture. The asset store is asked once for each.

use std::sync::{Arc, LazyLock, Weak};

use caffeine_assets::Assets;
use caffeine_diagnostics::error;
use caffeine_schema::Asset;
use glam::Vec3;
use rustc_hash::FxHashMap;

use super::MAX_BUFFER_BYTES;
use super::budget::{Budgets, IMAGE};
use super::layout::Layout;
use crate::model::{Material, Mesh, Model, ModelData, Node, Primitive, Vertex};
use crate::textures::is_on_its_way;

/// A model that a picture has copies of.
pub(super) struct Member {
    pub(super) asset: Asset,
    pub(super) model: Arc<Model>,
    pub(super) layout: Arc<Layout>,
    /// Who pays for the copies on the game's entities.
    pub(super) account: usize,
    /// Whether a package has paid for its rest pose in this picture.
    pub(super) is_rest_paid: bool,
    /// Where the rows of that pose are, once a copy needs them.
    pub(super) rest_row: Option<u32>,
}

/// What stays the same from one picture to the next.
struct Remembered {
    /// It also keeps the model's address from being used by another.
    model: Weak<Model>,
    layout: Arc<Layout>,
}

#[derive(Default)]
pub(super) struct Cast {
    pub(super) members: Vec<Member>,
    pub(super) loading: Vec<Asset>,
    places: FxHashMap<Asset, Option<usize>>,
    remembered: FxHashMap<usize, Remembered>,
}

impl Cast {
    pub(super) fn clear(&mut self) {
        self.members.clear();
        self.loading.clear();
        self.places.clear();
        self.remembered.retain(|_, known| known.model.strong_count() > 0);
    }

    /// Its place among the members. `None` while it loads, or if its author cannot pay for it.
    pub(super) fn find(&mut self, asset: Asset, assets: &Assets, budgets: &mut Budgets) -> Option<usize> {
        if let Some(&place) = self.places.get(&asset) {
            return place;
        }
        let place = self.resolve(asset, assets).and_then(|model| {
            let (layout, account) = (Arc::clone(&self.remember(&model).layout), budgets.of_model(&model));
            let images = model.author().map_or(0, |_| model.images().len() as u64);
            budgets.take(account, images * IMAGE).then(|| {
                self.members.push(Member { asset, model, layout, account, is_rest_paid: false, rest_row: None });
                self.members.len() - 1
            })
        });
        self.places.insert(asset, place);
        place
    }

    fn resolve(&mut self, asset: Asset, assets: &Assets) -> Option<Arc<Model>> {
        let Some(model) = assets.get::<Model>(asset).map(|loaded| loaded.value) else {
            if is_on_its_way(asset, assets) {
                self.loading.push(asset);
                return None;
            }
            assets.report_wrong_kind(asset, "a model");
            return Some(Arc::clone(&PLACEHOLDER));
        };
        let is_new = !self.remembered.contains_key(&Arc::as_ptr(&model).addr());
        let fits = self.remember(&model).layout.morph_bytes <= MAX_BUFFER_BYTES;
        if is_new
            && !fits
            && let Some(path) = assets.path(asset)
        {
            let (file, most) = (assets.library().describe(&path), MAX_BUFFER_BYTES >> 20);
            error!("render", "{file}: it cannot be drawn, as its morph targets take more than {most} MiB");
        }
        Some(if fits { model } else { Arc::clone(&PLACEHOLDER) })
    }

    fn remember(&mut self, model: &Arc<Model>) -> &Remembered {
        let new = || Remembered { model: Arc::downgrade(model), layout: Arc::new(Layout::of(model)) };
        self.remembered.entry(Arc::as_ptr(model).addr()).or_insert_with(new)
    }
}

/// A cube of one metre, with the checks of a missing image.
static PLACEHOLDER: LazyLock<Arc<Model>> = LazyLock::new(|| {
    let mut cube = Primitive::default();
    for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let (mut across, mut up) = normal.any_orthonormal_pair();
        for quarter in 0..4 {
            let color = if quarter % 2 == 0 { [u16::MAX, 0, u16::MAX, u16::MAX] } else { [0, 0, 0, u16::MAX] };
            let corner = |aside: Vec3| Vertex { position: ((normal + aside) / 2.0).into(), color, ..Vertex::default() };
            cube.indices.extend([0, 1, 2, 0, 2, 3].map(|index| cube.vertices.len() as u32 + index));
            cube.vertices.extend([Vec3::ZERO, across, across + up, up].map(corner));
            (across, up) = (up, -across);
        }
    }
    let data = ModelData {
        nodes: vec![Node { mesh: Some(0), ..Node::default() }],
        meshes: vec![Mesh { primitives: vec![cube], targets: Vec::new() }],
        materials: vec![Material { unlit: true, ..Material::default() }],
        ..ModelData::default()
    };
    Arc::new(Model::new(data, Model::MAX_BYTES).expect("the cube is valid"))
});
