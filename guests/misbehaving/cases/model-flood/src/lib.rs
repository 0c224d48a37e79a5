use caffeine_sdk::prelude::*;

guest!(|app| {
    app.on_start(cover);
});

fn cover() {
    let pane = Model3D::load("triangle.gltf").tinted(Color::WHITE.with_alpha(0.1));
    for _ in 0..20_000 {
        spawn((Transform3D::default(), pane, PointLight::default()));
    }
}
