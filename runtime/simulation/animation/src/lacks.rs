//! What is said when a file lacks a name that a component gives, and finding all such in a scene that never runs.

use std::collections::BTreeSet;
use std::sync::Arc;

use caffeine_assets::Assets;
use caffeine_diagnostics::suggest;
use caffeine_ecs::{Parent, World};
use caffeine_graphics::Image;
use caffeine_graphics::model::{Model, Model3D};
use caffeine_scene::BoneAttachment;
use caffeine_schema::Asset;

use crate::sources::Source;
use crate::{AnimationMachine, Animator, Clip, Machine, MorphWeights, Playback, Sheet, SkeletalAnimator};

pub(crate) fn describe(asset: Asset, assets: &Assets) -> String {
    assets.path(asset).map(|path| assets.library().describe(&path)).unwrap_or_default()
}

pub(crate) fn sheet_clip(assets: &Assets, animator: &Animator, source: &Source, name: &str) -> String {
    let clips = if let Source::Sheet(sheet, _) = source { sheet.clips() } else { &[] };
    let (last, hint) = (source.count(animator) - 1, suggest(name, clips.iter().map(Clip::name)));
    let file = assets.path(animator.sheet).map(|_| describe(animator.sheet, assets));
    format!("{} has frames 0-{last}, and no clip `{name}`{hint}", file.as_deref().unwrap_or("a sheet made in code"))
}

pub(crate) fn model_clip(assets: &Assets, (asset, model): (Asset, &Model), name: &str) -> String {
    match model.clips() {
        [] => format!("{} has no clips", describe(asset, assets)),
        clips => {
            let hint = suggest(name, model.clip_labels());
            format!("{} has clips 0-{}, and none is `{name}`{hint}", describe(asset, assets), clips.len() - 1)
        }
    }
}

pub(crate) fn bone(assets: &Assets, (asset, model): (Asset, &Model), name: &str) -> String {
    format!("{} has no bone `{name}`{}", describe(asset, assets), suggest(name, model.node_labels()))
}

pub(crate) fn target(assets: &Assets, (asset, model): (Asset, &Model), name: &str) -> String {
    format!("{} has no morph target `{name}`{}", describe(asset, assets), suggest(name, model.target_names()))
}

/// Every clip, bone and morph target that the world's entities or their machines name, and that their files lack. It
/// loads those, and passes over any that do not load.
pub fn find_lacks(world: &World, assets: &Assets) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    let clips = |own: &str, steered: Option<&AnimationMachine>| -> Vec<String> {
        let Some(steered) = steered.filter(|it| !it.machine.is_none()) else { return vec![own.into()] };
        load::<Machine>(assets, steered.machine).iter().flat_map(|machine| machine.clips()).map(Into::into).collect()
    };
    world.read::<(&Animator, Option<&AnimationMachine>)>().for_each(|(animator, steered)| {
        let sheet = load::<Sheet>(assets, animator.sheet).map(|sheet| Source::Sheet(sheet, Asset::NONE));
        let Some(source) = sheet.or_else(|| Some(Source::Grid(load::<Image>(assets, animator.sheet)?.size()))) else {
            return;
        };
        let names = clips(&animator.clip, steered)
            .into_iter()
            .filter(|name| source.reel(name, animator, Playback::Default).is_none());
        found.extend(names.map(|name| sheet_clip(assets, animator, &source, &name)));
    });
    type Posable<'a> =
        (&'a Model3D, Option<&'a SkeletalAnimator>, Option<&'a AnimationMachine>, Option<&'a MorphWeights>);
    world.read::<Posable<'_>>().for_each(|(shown, animator, steered, morphs)| {
        let Some(model) = load::<Model>(assets, shown.model) else { return };
        let names = animator.into_iter().flat_map(|animator| clips(&animator.clip, steered));
        let names = names.filter(|name| model.find_clip(name).is_none());
        found.extend(names.map(|name| model_clip(assets, (shown.model, &model), &name)));
        let weights =
            morphs.into_iter().flat_map(|it| &it.weights).filter(|it| model.find_targets(&it.name).is_empty());
        found.extend(weights.map(|weight| target(assets, (shown.model, &model), &weight.name)));
    });
    let mut attached = 0;
    world.read::<(&Parent, &BoneAttachment)>().for_each(|(link, attachment)| {
        let Some(&Model3D { model: asset, .. }) = world.get(link.parent) else { return };
        attached += 1;
        let lacking = load::<Model>(assets, asset).filter(|model| model.find_node(&attachment.bone).is_none());
        found.extend(lacking.map(|model| bone(assets, (asset, &model), &attachment.bone)));
    });
    world.read::<&AnimationMachine>().without::<Animator>().without::<SkeletalAnimator>().for_each(|idle| {
        let machine = describe(idle.machine, assets);
        found.insert(format!(
            "the machine {machine} moves nothing on an entity without an `Animator` or a `SkeletalAnimator`"
        ));
    });
    let idle = [
        (
            world.read::<&SkeletalAnimator>().without::<Model3D>().count(),
            "a `SkeletalAnimator` moves nothing on an entity without a `Model3D`",
        ),
        (
            world.read::<&Animator>().with::<Model3D>().count(),
            "an `Animator` plays sprites; a `Model3D` takes a `SkeletalAnimator`",
        ),
        (
            world.read::<&BoneAttachment>().count() - attached,
            "a `BoneAttachment` does nothing unless its entity's parent has a `Model3D`",
        ),
    ];
    found.extend(idle.into_iter().filter(|&(count, _)| count > 0).map(|(_, text)| text.into()));
    found
}

fn load<T: Send + Sync + 'static>(assets: &Assets, asset: Asset) -> Option<Arc<T>> {
    assets.load_now(assets.path(asset)?.as_str()).ok()?;
    assets.get(asset).map(|found| found.value)
}
