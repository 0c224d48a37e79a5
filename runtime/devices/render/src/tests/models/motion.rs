//! Pictures between two ticks.

use std::f32::consts::PI;

use caffeine_scene::BoneAttachment;

use super::*;

impl Stage {
    /// Runs `tick`, and gives the picture half way through it.
    fn midway(&mut self, tick: impl FnOnce(&mut Self, &mut PoseHistory)) -> String {
        let mut history = PoseHistory::default();
        self.extract();
        caffeine_graphics::update_camera(&mut self.world);
        history.capture(&self.world);
        tick(self, &mut history);
        self.transforms.update(&mut self.world);
        caffeine_graphics::update_camera(&mut self.world);
        self.snapshot.extract(&self.world, &history, 0.5, &self.assets);
        letters(&self.renderer.screenshot(&self.snapshot).unwrap())
    }
}

#[test]
fn a_model_glides_unless_it_jumps_or_is_teleported() {
    let mut stage = Stage::space(9, 1);
    let entity = stage.put(Vec3::X * -4.0, stage.model(dot()));
    assert_eq!(stage.midway(|stage, _| stage.transform(entity).position.x = 0.0), "..R......");
    let teleport = |stage: &mut Stage, history: &mut PoseHistory| {
        stage.transform(entity).position.x = 4.0;
        history.teleported(entity);
    };
    assert_eq!(stage.midway(teleport), "........R");
    assert_eq!(stage.midway(|stage, _| stage.transform(entity).position.x = -4.0), "R........");
}

#[test]
fn a_child_swings_round_its_parent_and_stays_on_its_bone() {
    let mut stage = Stage::space(5, 5);
    let mut data = dot();
    data.nodes = vec![
        Node::default(),
        Node { name: "hand".into(), parent: Some(0), transform: at(Vec3::X), ..data.nodes.remove(0) },
    ];
    let body = stage.show(data);
    let held = stage.put(Vec3::X, stage.model(single(quad(1.0, 1.0), unlit(0.0, 1.0, 0.0))));
    stage.world.set_parent(held, body).unwrap();
    let mut attachment = BoneAttachment { bone: "hand".into(), ..BoneAttachment::default() };
    attachment.place(Affine3A::from_translation(Vec3::X));
    stage.world.insert(held, attachment);

    let (almost_half, upwards) = (Quat::from_rotation_z(0.99 * PI), "..G.. ..R.. ..... ..... .....");
    assert_eq!(stage.midway(|stage, _| stage.transform(body).rotation = almost_half), upwards);
    stage.transform(body).rotation = Quat::IDENTITY;
    assert_eq!(
        stage.midway(|stage, _| _ = stage.pose(body, |posed| posed.now.nodes[0].rotation = almost_half)),
        upwards
    );
}

#[test]
fn the_camera_glides_cuts_and_keeps_its_target_in_place() {
    let mut stage = Stage::space(9, 1);
    let pan = |stage: &mut Stage, x: f32| (stage.eye().position.x, stage.eye().look_at.x) = (x, x);
    let look = stage.model(dot());
    stage.put(Vec3::ZERO, look);
    assert_eq!(stage.midway(|stage, _| pan(stage, 4.0)), "..R......");
    assert_eq!(stage.midway(|stage, _| pan(stage, -4.0)), "........R");

    pan(&mut stage, 0.0);
    let hero = stage.put(Vec3::X, Model3D { tint: Color::BLACK, ..look });
    stage.eye().target = hero;
    assert_eq!(stage.midway(|stage, _| stage.transform(hero).position.x = 3.0), "..R.#....");
    let teleport = |stage: &mut Stage, history: &mut PoseHistory| {
        stage.transform(hero).position.x = -1.0;
        history.teleported(hero);
    };
    assert_eq!(stage.midway(teleport), "....#R...");
}

#[test]
fn a_lamp_glides() {
    let mut stage = Stage::space(5, 1);
    stage.show(single(quad(5.0, 1.0), matt(1.0)));
    let lamp = stage
        .world
        .spawn((at(vec3(-2.0, 0.0, 0.5)), PointLight { intensity: 1e4, range: 0.9, ..PointLight::default() }));
    assert_eq!(stage.midway(|stage, _| stage.transform(lamp).position.x = 0.0), "#W###");
}
