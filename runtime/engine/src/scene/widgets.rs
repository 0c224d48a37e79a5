//! A scene's widgets: their theme, their turn at the input, and their part of the picture.

use super::{Factory, Scene};
use caffeine_assets::Assets;
use caffeine_audio::{Edit, Owner, Sound, Voice, Voices};
use caffeine_diagnostics::Problem;
use caffeine_ecs::Time;
use caffeine_input::{Claim, InputState};
use caffeine_sandbox::Spawned;
use caffeine_scene::{Draft, Use};
use caffeine_ui::{Sources, UiPainter};
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64_with_seed;

impl Scene {
    /// It comes before all systems, so none can see what the widgets take.
    pub(crate) fn offer_input(&mut self, assets: &Assets, input: Option<(&InputState, &mut Claim)>, is_captured: bool) {
        let sources = Sources { assets, library: &self.setting.library };
        let sound = caffeine_ui::begin_tick(&mut self.world, sources, input, is_captured);
        if Sound::if_loaded(assets, sound).is_some() {
            let id = xxh3_64_with_seed(&self.world.resource::<Time>().tick.to_le_bytes(), self.seed).max(1);
            let mut voice = Voice::new(id, Owner::GAME, sound);
            // The click may be the one that leaves the scene.
            voice.edit(Edit::Lingers(true));
            self.world.host_mut::<Voices>().admit(voice, assets.package().manifest().limits.voices as usize);
        }
    }

    /// Paints over what [`extract`](Self::extract) has left in its snapshot.
    pub(crate) fn paint_widgets(&mut self, assets: &Assets, has_input: bool) {
        let (picture, sources) = (&mut self.picture, Sources { assets, library: &self.setting.library });
        picture.widgets.paint(&self.world, sources, has_input, picture.snapshot.painter());
    }

    pub(super) fn paint_still_widgets(&self, assets: &Assets, painter: &mut caffeine_graphics::Painter) {
        UiPainter::default().paint(&self.world, Sources { assets, library: &self.setting.library }, true, painter);
    }
}

impl Factory {
    /// Gives a new scene the game's theme, which the scene's own file may then change.
    pub(super) fn apply_theme(&self, scene: &mut Scene) -> Result<(), Problem> {
        let Some(path) = self.package().manifest().game.as_ref().and_then(|game| game.theme.as_ref()) else {
            return Ok(());
        };
        let draft = Arc::new(Draft::read(scene.library(), path)?);
        let mut blueprint = draft.bake(Use::Scene, scene.world.types(), &self.assets)?;
        let entities = blueprint.template.spawn(&mut scene.world)?;
        scene.modding.left_out.append(&mut blueprint.left_out);
        scene.named_assets.extend(blueprint.assets.values().cloned());
        scene.origins.theme = self.watching.then(|| Spawned { blueprint: Arc::new(blueprint), entities });
        Ok(())
    }
}
