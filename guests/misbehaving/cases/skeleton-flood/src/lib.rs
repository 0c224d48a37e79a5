use caffeine_sdk::prelude::*;

guest!(|app| {
    app.on_start(|| {
        let model = Model3D {
            model: assets::load("bones.caf"),
            ..Model3D::default()
        };
        (0..5000)
            .for_each(|_| _ = spawn((Transform3D::default(), model, SkeletalAnimator::default())));
    });
});
