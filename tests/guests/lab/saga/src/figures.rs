//! Models that blend, fade and carry things, and whose bones flow into the world.

use crate::Digest;
use caffeine_sdk::prelude::*;

type Figure<'a> = (
    Entity,
    &'a mut SkeletalAnimator,
    Option<&'a mut AnimationMachine>,
);

pub fn pose(figures: Query<Figure>, mut digest: ResMut<Digest>) {
    let mut all = Vec::new();
    figures.for_each(|(entity, animator, machine)| {
        all.push(entity);
        match (random::int(0..40), machine) {
            (0, _) => entity.despawn(),
            (1 | 2, _) => animator.speed = random::range(-3.0..3.0),
            (3..9, Some(machine)) => machine.trigger("jab"),
            (9..20, Some(machine)) => machine.set(
                random::pick(&["speed", "side"]).unwrap(),
                random::range(0.0..2.5),
            ),
            (3..12, None) => {
                animator.cross_fade(random::pick(&["walk", "jab", "2"]).unwrap(), 0.15)
            }
            _ => {}
        }
    });
    // Before the system `skeletal` has run, so that this is the pose that a save has kept.
    all.into_iter()
        .for_each(|figure| digest.add(models::bone_transform(figure, 2)));
    if time().tick % 6 == 1 {
        let model = Model3D {
            model: assets::load("rig.caf"),
            ..Model3D::default()
        };
        let place = Transform3D::at(random::in_circle(5.0).extend(1.0)).facing(Vec3::X);
        let figure = spawn((place, model, SkeletalAnimator::default()));
        spawn((
            Parent::of(figure),
            BoneAttachment::to("hand"),
            Transform3D::at(Vec3::Y),
        ));
        let mut morphs = MorphWeights::default();
        morphs.set("puff", random::float());
        match random::int(0..3) {
            0 => figure.insert(morphs),
            _ => figure.insert(AnimationMachine::load("gaits.json")),
        }
    }
}
