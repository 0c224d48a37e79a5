//! Light on surfaces, against the formulae of the glTF specification.

use std::f32::consts::PI;

use super::*;

/// Appendix B, word for word, times the cosine and a light of π lux. The eye is along +z.
fn reflected(material: &Material, n: Vec3, l: Vec3) -> Vec3 {
    let (v, base) = (Vec3::Z, material.base_color.truncate());
    let (h, a2) = ((l + v).normalize(), material.roughness.powi(4));
    let d = a2 / (PI * (n.dot(h).powi(2) * (a2 - 1.0) + 1.0).powi(2));
    let masked = |one: Vec3, other: Vec3| n.dot(one) * (a2 + (1.0 - a2) * n.dot(other).powi(2)).sqrt();
    let specular = Vec3::splat(d / (2.0 * (masked(l, v) + masked(v, l))));
    let fresnel = |f0: Vec3| f0 + (1.0 - f0) * (1.0 - v.dot(h)).powi(5);
    let dielectric = (base / PI).lerp(specular, fresnel(Vec3::splat(0.04)).x);
    dielectric.lerp(specular * fresnel(base), material.metallic) * n.dot(l).max(0.0) * PI
}

fn orange(metallic: f32, roughness: f32) -> Material {
    Material { base_color: vec4(0.8, 0.4, 0.1, 1.0), metallic, roughness, ..Material::default() }
}

#[test]
fn a_sun_is_reflected_as_the_specification_says() {
    let (mut stage, mut random) = (Stage::space(1, 1), fastrand::Rng::with_seed(1));
    let light = stage.world.spawn((sun(Vec3::NEG_Z, 0.0),));
    for _ in 0..60 {
        let mut slanted = || vec3(random.f32() * 2.0 - 1.0, random.f32() * 2.0 - 1.0, 0.8).normalize();
        let (normal, towards) = (slanted(), slanted());
        let material = orange([0.0, 0.5, 1.0][random.usize(..3)], 0.2 + 0.8 * random.f32());
        let expected = reflected(&material, normal, towards);
        // Bright, and below where tones are mapped.
        let intensity = (0.7 / expected.max_element()).min(50.0);
        stage.world.insert(light, sun(-towards, intensity));
        let mut surface = quad(2.0, 2.0);
        surface.vertices.iter_mut().for_each(|vertex| vertex.normal = normal.into());
        assert_near(stage.picture_of(single(surface, material)).pixel(0, 0), encoded(expected * intensity));
    }
}

#[test]
fn lamps_fade_with_distance_and_add_up() {
    let (mut stage, material) = (Stage::space(9, 1), orange(0.0, 0.7));
    stage.show(single(quad(9.0, 1.0), material.clone()));
    // Enough for both words of a part's bits, and one that is out of reach.
    let lamps = Vec::from_iter((0..40).map(|index| vec3(index as f32 * 0.05 - 4.0, 0.0, 2.0)).chain([Vec3::Z * 7.0]));
    for &position in &lamps {
        stage.world.spawn((at(position), PointLight { color: Color::WHITE, intensity: 0.06, range: 6.0 }));
    }
    let picture = stage.picture();
    for x in 0..9 {
        let arriving = |lamp: &Vec3| {
            let offset = lamp - Vec3::X * (x as f32 - 4.0);
            let falloff = (1.0 - (offset.length() / 6.0).powi(4)).max(0.0) / offset.length_squared();
            reflected(&material, Vec3::Z, offset.normalize()) * 0.06 * falloff
        };
        assert_near(picture.pixel(x, 0), encoded(lamps.iter().map(arriving).sum()));
    }
    assert!(picture.pixel(0, 0)[0] > 150 && picture.pixel(8, 0)[0] == 0);
}

#[test]
fn even_ambient_light_shows_white_as_white_and_metal_in_its_colour() {
    let mut stage = Stage::space(1, 1);
    *stage.world.resource_mut() = AmbientLight { sky: Color::WHITE, ground: Color::WHITE, intensity: 0.5 };
    for (metallic, roughness) in [(0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0)] {
        let white = single(quad(2.0, 2.0), Material { metallic, roughness, ..Material::default() });
        assert_near(stage.picture_of(white).pixel(0, 0), encoded(Vec3::splat(0.5)));
    }
    let mirror = single(quad(2.0, 2.0), orange(1.0, 0.0));
    assert_near(stage.picture_of(mirror).pixel(0, 0), encoded(vec3(0.8, 0.4, 0.1) * 0.5));

    *stage.world.resource_mut() = AmbientLight { sky: Color::BLUE, ground: Color::GREEN, intensity: 0.5 };
    let mirror = stage.show(single(quad(4.0, 4.0), Material { roughness: 0.0, ..Material::default() }));
    for (tilt, seen) in [(-0.5, Vec3::Z), (0.5, Vec3::Y)] {
        stage.transform(mirror).rotation = Quat::from_rotation_x(tilt);
        assert_near(stage.picture().pixel(0, 0), encoded(seen * 0.5));
    }
}

#[test]
fn a_default_sun_shines_until_the_game_sets_a_light() {
    let mut stage = Stage::space(1, 1);
    *stage.world.resource_mut() = AmbientLight::default();
    stage.show(single(quad(2.0, 2.0), matt(0.5)));
    let unset = stage.picture().pixel(0, 0);
    let light = stage.world.spawn((DirectionalLight::default(),));
    assert_eq!(stage.picture().pixel(0, 0), unset);
    stage.world.get_mut::<DirectionalLight>(light).unwrap().intensity = 0.0;
    assert!(stage.picture().pixel(0, 0)[0] + 30 < unset[0]);
}

#[test]
fn maps_scale_their_factors_as_data_or_as_colours() {
    let (mut stage, towards) = (Stage::space(1, 1), vec3(0.0, 0.6, 0.8));
    let shown = |stage: &mut Stage, material| {
        stage.picture_of(with_image(single(quad(2.0, 2.0), material), &texel([64, 128, 192, 255]))).pixel(0, 0)
    };
    let colour = Vec3::from([64, 128, 192].map(decoded));
    let glowing = Material { emissive: Vec3::splat(0.5), emissive_texture: Some(sharp()), ..matt(1.0) };
    assert_near(shown(&mut stage, glowing.clone()), encoded(colour * 0.5));
    stage.eye().exposure = 2.0;
    assert_near(shown(&mut stage, glowing), encoded(colour));
    stage.eye().exposure = 1.0;

    let light = stage.world.spawn((sun(-towards, 0.8),));
    // One image serves as both.
    let both = Material {
        metallic_roughness_texture: Some(sharp()),
        base_color_texture: Some(sharp()),
        ..Material::default()
    };
    let expected = Material { base_color: colour.extend(1.0), ..orange(192.0 / 255.0, 128.0 / 255.0) };
    assert_near(shown(&mut stage, both), encoded(reflected(&expected, Vec3::Z, towards) * 0.8));
    let occluded = Material { occlusion_texture: Some(sharp()), occlusion_strength: 0.5, ..matt(1.0) };
    assert_eq!(shown(&mut stage, occluded.clone()), shown(&mut stage, matt(1.0)));

    stage.world.despawn(light);
    *stage.world.resource_mut() = AmbientLight { sky: Color::WHITE, ground: Color::WHITE, intensity: 0.5 };
    assert_near(shown(&mut stage, occluded), encoded(Vec3::splat(0.5 * (1.0 + 0.5 * (64.0 / 255.0 - 1.0)))));
}

#[test]
fn a_normal_map_tilts_to_the_right_and_top_of_its_image_with_or_without_tangents() {
    let (mut stage, towards) = (Stage::space(1, 1), vec3(0.7, 0.4, 0.6).normalize());
    stage.world.spawn((sun(-towards, 0.8),));
    let material = Material { normal_texture: Some(sharp()), normal_scale: 0.8, double_sided: true, ..matt(0.7) };
    let tilted = (vec3(190.0, 160.0, 230.0) / 127.5 - 1.0) * vec3(0.8, 0.8, 1.0);
    // As it is, turned, mirrored, and from behind.
    let cases = [
        (Quat::IDENTITY, Vec3::ONE, tilted),
        (Quat::from_rotation_z(PI / 2.0), Vec3::ONE, vec3(-tilted.y, tilted.x, tilted.z)),
        (Quat::IDENTITY, vec3(-1.0, 1.0, 1.0), vec3(-tilted.x, tilted.y, tilted.z)),
        (Quat::from_rotation_y(PI), Vec3::ONE, vec3(tilted.x, -tilted.y, tilted.z)),
    ];
    for (normal, tangent) in [(Vec3::Z, vec4(1.0, 0.0, 0.0, 1.0)), (Vec3::Z, Vec4::ZERO), (Vec3::ZERO, Vec4::ZERO)] {
        let mut surface = quad(2.0, 2.0);
        surface
            .vertices
            .iter_mut()
            .for_each(|vertex| (vertex.normal, vertex.tangent) = (normal.into(), tangent.into()));
        let entity = stage.show(with_image(single(surface, material.clone()), &texel([190, 160, 230, 255])));
        for (rotation, scale, normal) in cases {
            *stage.transform(entity) = Transform3D { rotation, scale, position: Vec3::ZERO };
            assert_near(stage.picture().pixel(0, 0), encoded(reflected(&material, normal.normalize(), towards) * 0.8));
        }
        stage.world.despawn(entity);
    }
}

#[test]
fn normals_stay_upright_under_uneven_scale_and_are_flat_where_there_are_none() {
    let (mut stage, towards) = (Stage::space(1, 1), vec3(0.8, 0.0, 0.6));
    stage.world.spawn((sun(-towards, 0.8),));
    for has_normals in [true, false] {
        let mut data = single(quad(4.0, 4.0), matt(0.7));
        data.nodes[0].transform.rotation = Quat::from_rotation_y(-PI / 4.0);
        data.meshes[0].primitives[0].vertices.iter_mut().for_each(|vertex| vertex.normal[2] = f32::from(has_normals));
        let entity = stage.show(data);
        stage.transform(entity).scale = vec3(3.0, 1.0, 1.0);
        let expected = reflected(&matt(0.7), vec3(-1.0, 0.0, 3.0).normalize(), towards) * 0.8;
        assert_near(stage.picture().pixel(0, 0), encoded(expected));
        stage.world.despawn(entity);
    }
}

#[test]
fn bright_light_pales_and_does_not_clip() {
    let mut stage = Stage::space(1, 1);
    let glow = |power: f32| single(quad(2.0, 2.0), Material { emissive: vec3(1.0, 0.25, 0.0) * power, ..matt(0.0) });
    let pixels = [0.8, 1.0, 1.5, 8.0].map(|power| stage.picture_of(glow(power)).pixel(0, 0));
    assert_near(pixels[0], encoded(vec3(0.8, 0.2, 0.0)));
    assert!(pixels.is_sorted_by(|a, b| a[0] < b[0] && a[2] < b[2]), "{pixels:?}");
}
