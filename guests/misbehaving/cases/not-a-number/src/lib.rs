use caffeine_sdk::prelude::*;

guest!(|app| {
    app.on_start(plant);
    app.system(freeze);
});

fn freeze() {
    if time().tick == 100 {
        scenes::set_time_scale(f32::NAN);
    }
}

fn plant() {
    let mut parent = spawn(());
    for x in [f32::NAN, f32::INFINITY, f32::MAX, 0.0] {
        let child = spawn((
            Position2D { x, y: -x },
            Velocity2D { x, y: x },
            Rotation2D { angle: x },
            Scale2D { x, y: x },
            Sprite::solid(Vec2::splat(x), Color::WHITE),
        ));
        child.set_parent_in_place(parent).ok();
        child.insert(Parent { parent });
        parent = child;
    }
}
