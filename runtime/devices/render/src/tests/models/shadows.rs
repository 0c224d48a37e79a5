//! A sun over a floor.

use std::f32::consts::FRAC_PI_2;

use super::*;

const SIDE: u32 = 96;

/// The sun travels down and along +x, so a shadow lies as far to the side as its caster is high.
fn yard() -> (Stage, Entity) {
    let mut stage = Stage::space(SIDE, SIDE);
    *stage.eye() = Camera3D { position: vec3(0.0, 6.0, 6.0), look_at: Vec3::ZERO, ..Camera3D::default() };
    level(&mut stage, Vec3::ZERO, single(quad(400.0, 400.0), matt(0.7)));
    let light = stage.world.spawn((DirectionalLight { casts_shadow: true, ..sun(vec3(1.0, -1.0, 0.0), 1.0) },));
    (stage, light)
}

fn level(stage: &mut Stage, position: Vec3, data: ModelData) -> Entity {
    let entity = stage.put(position, stage.model(data));
    stage.transform(entity).rotation = Quat::from_rotation_x(-FRAC_PI_2);
    entity
}

/// `#` for each point that is dark, and `.` for one that is lit.
fn shade(stage: &mut Stage, points: &[Vec3]) -> String {
    let (picture, view) = (stage.picture(), *stage.snapshot.scenery().view());
    let pixels = points.iter().map(|&point| view.project(point).unwrap().as_uvec2());
    String::from_iter(pixels.map(|pixel| match picture.pixel(pixel.x, pixel.y)[0] {
        ..10 => '#',
        170.. => '.',
        _ => '?',
    }))
}

fn along_x(stage: &mut Stage) -> String {
    shade(stage, &[-1.5, -0.5, 0.5, 1.5].map(|x| Vec3::X * x))
}

#[test]
fn what_is_out_of_view_casts_a_shadow_too_unless_told_not_to() {
    let (mut stage, light) = yard();
    assert_eq!(along_x(&mut stage), "....");
    let roof = level(&mut stage, vec3(-300.0, 300.0, 0.0), single(quad(2.0, 2.0), matt(0.7)));
    assert_eq!((along_x(&mut stage), stage.renderer.stats().models), (".##.".into(), 1));

    stage.world.get_mut::<Model3D>(roof).unwrap().casts_shadow = false;
    assert_eq!(along_x(&mut stage), "....");
    stage.world.get_mut::<Model3D>(roof).unwrap().casts_shadow = true;
    stage.snapshot.quality.shadow_size = 0;
    assert_eq!(along_x(&mut stage), "....");
    stage.snapshot.quality.shadow_size = 256;
    // The light turns with its entity.
    stage.world.insert(light, Transform3D { rotation: Quat::from_rotation_y(2.0 * FRAC_PI_2), ..at(Vec3::ZERO) });
    assert_eq!(along_x(&mut stage), "....");
    stage.transform(roof).position.x = 301.0;
    assert_eq!(along_x(&mut stage), "..##");
}

#[test]
fn a_shadow_has_the_holes_and_the_pose_of_its_caster() {
    for alpha in [AlphaMode::Mask(0.5), AlphaMode::Blend] {
        let (mut stage, _) = yard();
        let material = Material { base_color_texture: Some(sharp()), alpha, ..matt(0.7) };
        let roof =
            level(&mut stage, vec3(-20.0, 20.0, 0.0), with_image(single(quad(4.0, 2.0), material), &art("W_W_")));
        assert_eq!(along_x(&mut stage), "#.#.");
        stage.pose(roof, |posed| posed.now.nodes[0].position.x = 1.0);
        assert_eq!(along_x(&mut stage), ".#.#");
    }
}

#[test]
fn every_cascade_has_the_shadow_until_it_fades_out() {
    let (mut stage, _) = yard();
    stage.eye().position = vec3(0.0, 2.5, 2.0);
    stage.eye().look_at = vec3(0.0, 0.0, -3.0);
    level(&mut stage, vec3(-120.0, 20.0, 0.0), single(quad(200.0, 400.0), matt(0.7)));
    let depths = [2.0, 4.0, 6.0, 9.0, 14.0, 20.0, 30.0, 38.0, 90.0];
    assert_eq!(shade(&mut stage, &depths.map(|depth| vec3(-0.2 * depth, 0.0, -depth))), "########.");
    assert_eq!(shade(&mut stage, &depths.map(|depth| vec3(0.2 * depth, 0.0, -depth))), ".........");
}

#[test]
fn a_surface_does_not_shade_itself_at_any_slant() {
    let (mut stage, light) = yard();
    stage.eye().position = vec3(0.0, 3.0, 6.0);
    for height in [0.05, 0.15, 0.4, 1.0, 3.0, 50.0] {
        let direction = vec3(0.8, -height, 0.6);
        let pictures = [true, false].map(|casts_shadow| {
            stage
                .world
                .insert(light, DirectionalLight { casts_shadow, ..sun(direction, 0.7 / -direction.normalize().y) });
            stage.picture()
        });
        assert_eq!(differing(&pictures[0], &pictures[1]), 0, "{height}");
    }
}

#[test]
fn an_edge_is_soft_and_holds_still_while_the_camera_moves() {
    let (mut stage, _) = yard();
    let roof = level(&mut stage, vec3(-20.0, 20.0, 0.0), single(quad(0.5, 0.5), matt(0.7)));
    stage.transform(roof).rotation *= Quat::from_rotation_z(0.3);
    stage.snapshot.quality.shadow_size = 256;
    // Straight down, and moved by whole pixels, which are no whole texels.
    let pixel = 2.0 / SIDE as f32;
    let pictures = [0, 1, 2, 3].map(|step| {
        let look_at = Vec3::X * pixel * step as f32;
        let (position, projection) = (look_at + Vec3::Y * 8.0, Projection::Orthographic);
        *stage.eye() = Camera3D { position, look_at, projection, height: 2.0, ..Camera3D::default() };
        let picture = stage.picture();
        Image::from_fn(UVec2::splat(SIDE - 4), |x, y| picture.pixel(x + 3 - step, y)).unwrap()
    });
    assert!(pictures[0].pixels().iter().filter(|pixel| (30..150).contains(&pixel[0])).count() > 200);
    assert!(pictures.iter().all(|picture| differing(picture, &pictures[0]) == 0));
}
