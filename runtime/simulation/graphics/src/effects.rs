//! The shaders of one frame.

use std::sync::Arc;

use caffeine_assets::Assets;
use caffeine_schema::Asset;
use glam::Vec4;

use crate::textures::is_on_its_way;
use crate::{Shader, ShaderKind};

/// What a sprite with a shader has besides its quad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpriteEffect {
    /// An index into [`RenderSnapshot::shaders`](crate::RenderSnapshot::shaders).
    pub shader: usize,
    /// As in the component.
    pub params: [Vec4; 2],
}

/// A scene's full-screen pass.
#[derive(Clone, Debug)]
pub struct ScreenEffect {
    /// It is a [`ShaderKind::Screen`].
    pub shader: Arc<Shader>,
    /// As in the resource.
    pub params: [Vec4; 2],
    /// How many of the sprites are drawn before it.
    pub sprites: usize,
}

/// The sprite shaders that a frame uses. There are few, and the asset store is asked once for each.
#[derive(Default)]
pub(crate) struct SpriteShaders {
    known: Vec<(Asset, Option<usize>)>,
    shaders: Vec<Option<Arc<Shader>>>,
}

impl SpriteShaders {
    pub(crate) fn clear(&mut self) {
        self.known.clear();
        self.shaders.clear();
    }

    pub(crate) fn all(&self) -> &[Option<Arc<Shader>>] {
        &self.shaders
    }

    /// `None` while it loads.
    pub(crate) fn index(&mut self, asset: Asset, assets: &Assets) -> Option<usize> {
        if let Some(&(_, index)) = self.known.iter().find(|(known, _)| *known == asset) {
            return index;
        }
        let shader = shader(asset, ShaderKind::Sprite, assets);
        let index = (shader.is_some() || !is_on_its_way(asset, assets)).then(|| {
            self.shaders.push(shader);
            self.shaders.len() - 1
        });
        self.known.push((asset, index));
        index
    }
}

/// The asset, if it is a loaded shader of this kind. Anything else that has loaded is logged, once.
pub(crate) fn shader(asset: Asset, kind: ShaderKind, assets: &Assets) -> Option<Arc<Shader>> {
    let wanted = match (assets.get::<Shader>(asset), kind) {
        (Some(shader), _) if shader.kind == kind => return Some(shader.value),
        (Some(_), ShaderKind::Sprite) => "`SpriteShader.shader`: it defines `fn screen`, and that needs `fn sprite`",
        (Some(_), ShaderKind::Screen) => "`ScreenShader.shader`: it defines `fn sprite`, and that needs `fn screen`",
        (None, _) => "a shader",
    };
    assets.report_wrong_kind(asset, wanted);
    None
}
