use caffeine_sdk::prelude::*;

guest!(|app| {
    app.on_start(|| {
        let model = Model3D {
            model: assets::load("huge.gltf"),
            ..Model3D::default()
        };
        spawn((Transform3D::default(), model));
    });
});
