//! Works with a rigged model, as the game or as a mod.

#[path = "../../script.rs"]
mod script;

use caffeine_sdk::animation::{Blend, Machine, State};
use caffeine_sdk::prelude::*;
use script::Script;

guest!(|app| {
    app.system(act);
});

fn act(mut script: ResMut<Script>) {
    let cue = script.cue;
    let steps = cue.trim_start_matches("mod ").split("; ");
    let answers: Vec<String> = steps.filter_map(step).collect();
    script.answer = answers.join("; ").as_str().into();
}

fn rounded(point: Vec3) -> String {
    ((point * 100.0).round() / 100.0 + 0.0).to_string()
}

fn step(step: &str) -> Option<String> {
    let named = |name| find(name).unwrap();
    match step.split(' ').collect::<Vec<_>>()[..] {
        ["facts"] => return Some(facts(assets::load("rig.caf"))),
        ["bone", name, bone] => {
            let found = models::bone_in_world(named(name), bone);
            return Some(found.map_or("none".into(), |bone| rounded(bone.position_3d())));
        }
        ["number", name, bone] => {
            let error = models::bone_transform(named(name), bone.parse().unwrap()).err()?;
            return Some(error.rsplit(" has ").next()?.into());
        }
        ["where", name] => return Some(rounded(named(name).world_transform().position_3d())),
        ["spawn", count] => spawn_puppets(count.parse().unwrap()),
        ["give", name] => {
            let held = (Parent::of(named(name)), BoneAttachment::to("hand"));
            spawn((Name::from("Sword"), held, Transform3D::at(Vec3::Y)));
        }
        ["drop"] => named("Sword").set_parent_in_place(Entity::NONE).unwrap(),
        ["adopt", name] => named(name).set_parent(named("Puppet")).unwrap(),
        _ => {}
    }
    None
}

fn facts(model: Asset) -> String {
    let bones = models::bones(model)
        .into_iter()
        .map(|bone| format!("{}<{:?}", bone.name, bone.parent));
    let clips = animation::clips(model)
        .into_iter()
        .map(|(name, seconds)| format!("{name} {seconds}"));
    let lists = [
        bones.collect(),
        clips.collect(),
        models::morph_targets(model),
    ]
    .map(|list| list.join(" "));
    format!(
        "{}; {}",
        lists.join("; "),
        rounded(models::bounds(model).unwrap().1)
    )
}

fn spawn_puppets(count: usize) {
    let gait = Blend::line("gait", "speed")
        .clip(0.0, "walk")
        .speed(0.001)
        .clip(2.0, "run");
    let machine = Machine::new()
        .number("speed", 1.0)
        .blend(gait)
        .state(State::new("move").blend("gait"));
    let animated = (
        SkeletalAnimator::default(),
        AnimationMachine::new(machine.define("puppet")),
    );
    let model = Model3D {
        model: assets::load_now("rig.caf"),
        ..Model3D::default()
    };
    for _ in 0..count {
        spawn((
            Name::from("Puppet"),
            Transform3D::default(),
            model,
            animated,
        ));
    }
}
