//! The vertex shader against `Model::deform`.

use std::f32::consts::TAU;

use super::*;

/// More than a byte can name.
const JOINTS: usize = 300;
const RINGS: u32 = 40;
const SIDES: u32 = 12;

/// A tube of two primitives along y with three morph targets, on a chain of joints that its skin lists backwards.
fn tube(is_skinned: bool, random: &mut fastrand::Rng) -> ModelData {
    let joint_height = |joint: usize| (joint + 1) as f32 * 4.0 / JOINTS as f32 - 2.0;
    let mut half = |first_ring: u32| {
        let mut half = Primitive::default();
        for (ring, side) in
            (first_ring..=first_ring + RINGS / 2).flat_map(|ring| (0..SIDES).map(move |side| (ring, side)))
        {
            let (normal, joint) = (Vec2::from_angle(side as f32 * TAU / SIDES as f32), ring as u16 * 7);
            let shares = Vec4::from([(); 4].map(|()| random.f32() + 0.1));
            half.vertices.push(Vertex {
                position: [normal.x * 0.4, ring as f32 * 0.1 - 2.0, -normal.y * 0.4],
                normal: [normal.x, 0.0, -normal.y],
                joints: [0, 3, 9, 15].map(|further| JOINTS as u16 - 1 - (joint + further)),
                weights: (shares / shares.element_sum()).into(),
                ..Vertex::default()
            });
            let (here, beside) = ((ring - first_ring) * SIDES + side, (ring - first_ring) * SIDES + (side + 1) % SIDES);
            if ring < first_ring + RINGS / 2 {
                half.indices.extend([here, beside, beside + SIDES, here, beside + SIDES, here + SIDES]);
            }
        }
        let delta = |target: f32, vertex: &Vertex| MorphDelta {
            position: (Vec3::from(vertex.normal) * 0.3 * (vertex.position[1] * target).sin()).into(),
            normal: [0.0, -0.3 * target * (vertex.position[1] * target).cos(), 0.0],
        };
        half.deltas =
            [2.0, 3.0, 5.0].iter().flat_map(|&target| half.vertices.iter().map(move |it| delta(target, it))).collect();
        half
    };
    let root = Node { transform: at(Vec3::Y * -2.0), ..Node::default() };
    let joint = |parent| Node { parent: Some(parent), transform: at(Vec3::Y * 4.0 / JOINTS as f32), ..Node::default() };
    let shown = Node { mesh: Some(0), skin: is_skinned.then_some(0), weights: vec![0.0; 3], ..Node::default() };
    let skin = Skin {
        joints: (1..=JOINTS as u32).rev().collect(),
        inverse_binds: (0..JOINTS)
            .rev()
            .map(|joint| Affine3A::from_translation(Vec3::Y * -joint_height(joint)))
            .collect(),
    };
    ModelData {
        nodes: [root].into_iter().chain((0..JOINTS as u32).map(joint)).chain([shown]).collect(),
        meshes: vec![Mesh { primitives: vec![half(0), half(RINGS / 2)], targets: vec![String::new(); 3] }],
        skins: vec![skin],
        materials: vec![Material { roughness: 0.5, ..matt(0.6) }],
        ..ModelData::default()
    }
}

/// A model without skin or morph targets, whose vertices are where the CPU puts those of a posed copy in the world.
fn baked(model: &Model, pose: &Pose, world: Affine3A) -> ModelData {
    let mut placed = model.rest_placed().to_vec();
    model.place(pose, &mut placed);
    placed.iter_mut().for_each(|node| *node = world * *node);
    let bake = |primitive: &Primitive| {
        let deformed = model.deform(&model.parts()[0], primitive, &placed, &pose.weights);
        let vertices = deformed.map(|(position, normal)| Vertex {
            position: position.into(),
            normal: normal.into(),
            ..Vertex::default()
        });
        let mut indices = primitive.indices.clone();
        if world.matrix3.determinant() < 0.0 {
            indices.reverse();
        }
        Primitive { vertices: vertices.collect(), indices, ..Primitive::default() }
    };
    let mut data = single(Primitive::default(), model.materials()[0].clone());
    data.meshes[0].primitives = model.meshes()[0].primitives.iter().map(bake).collect();
    data
}

#[test]
fn instances_are_skinned_and_morphed_as_on_the_cpu() {
    let (mut stage, mut random) = (Stage::space(240, 120), fastrand::Rng::with_seed(1));
    *stage.eye() = Camera3D { position: vec3(0.0, 1.0, 8.0), look_at: Vec3::ZERO, ..Camera3D::default() };
    stage.world.resource_mut::<AmbientLight>().intensity = 0.3;
    stage.world.spawn((sun(vec3(-1.0, -0.6, -0.5), 0.8),));
    for is_skinned in [true, false] {
        let look = stage.model(tube(is_skinned, &mut random));
        let mut between = |low: f32, high: f32| low + random.f32() * (high - low);
        let scales = [Vec3::ONE, vec3(1.6, 0.7, 0.8), vec3(-1.0, 1.1, 1.3)];
        let weights = [[0.0, 0.0, 0.0], [0.8, 0.0, -0.5], [0.0, 0.6, 0.3]];
        let copies = [0, 1, 2].map(|index| {
            let (position, rotation) = (Vec3::X * (index as f32 * 4.0 - 4.0), Quat::from_rotation_y(between(0.0, TAU)));
            stage.world.spawn((Transform3D { position, rotation, scale: scales[index] }, look))
        });
        let at_rest = stage.picture();
        let references = [0, 1, 2].map(|index| {
            let (bend, mut pose) = (between(0.002, 0.006), Pose::default());
            let model = stage.pose(copies[index], |posed| {
                posed.now.nodes[1..=JOINTS].iter_mut().for_each(|joint| joint.rotation = Quat::from_rotation_z(bend));
                posed.now.nodes[0].rotation = Quat::from_rotation_x(0.3);
                posed.now.nodes[150].scale = vec3(1.5, 0.8, 0.6);
                posed.now.nodes[JOINTS + 1] = Transform3D {
                    rotation: Quat::from_rotation_z(0.4),
                    scale: vec3(0.6, 1.0, 1.4),
                    ..at(Vec3::Y * 0.3)
                };
                posed.now.weights = weights[index].into();
                pose.clone_from(&posed.now);
            });
            baked(&model, &pose, stage.transform(copies[index]).to_affine())
        });
        let on_gpu = stage.picture();
        // Each primitive, once for the copies that are mirrored and once for the others; and their picture.
        assert_eq!(stage.renderer.stats().draw_calls, 5);

        copies.iter().for_each(|&copy| _ = stage.world.despawn(copy));
        let statues = references.map(|data| stage.show(data));
        let on_cpu = stage.picture();
        statues.iter().for_each(|&statue| _ = stage.world.despawn(statue));
        assert!(differing(&at_rest, &on_cpu) > 2000, "{}", differing(&at_rest, &on_cpu));
        // Rounding may move an edge over the middle of a pixel.
        assert!(differing(&on_gpu, &on_cpu) <= 4, "{}", differing(&on_gpu, &on_cpu));
    }
}

#[test]
fn culling_goes_by_where_joints_and_morph_targets_have_put_a_mesh() {
    let mut stage = Stage::space(3, 1);
    let mut data = dot();
    data.nodes = vec![Node::default(), Node { mesh: Some(0), skin: Some(0), weights: vec![0.0], ..Node::default() }];
    data.skins = vec![Skin { joints: vec![0], inverse_binds: vec![Affine3A::IDENTITY] }];
    data.meshes[0].targets = vec![String::new()];
    data.meshes[0].primitives[0].deltas = vec![MorphDelta { position: [-51.0, 0.0, 0.0], normal: [0.0; 3] }; 4];
    let entity = stage.put(Vec3::X * 50.0, stage.model(data));
    let seen = |stage: &mut Stage| (stage.letters(), stage.renderer.stats().models);
    assert_eq!(seen(&mut stage), ("...".into(), 0));
    stage.pose(entity, |posed| posed.now.nodes[0].position.x = -49.0);
    assert_eq!(seen(&mut stage), ("..R".into(), 1));
    stage.pose(entity, |posed| posed.now.weights[0] = 1.0);
    assert_eq!(seen(&mut stage), ("R..".into(), 1));
    stage.transform(entity).position.x = 0.0;
    stage.pose(entity, |posed| posed.now.nodes[0].position.y = 9.0);
    assert_eq!(seen(&mut stage), ("...".into(), 0));
}
