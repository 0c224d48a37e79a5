use caffeine_sdk::prelude::*;

guest!(|app| {
    app.on_start(|| {
        _ = ui::label("nothing")
            .bind_path("orchard.Score.points")
            .spawn()
    });
    app.system(|labels: Query<&Label, With<Own>>| {
        labels.for_each(|label| assert_eq!(label.text, "nothing"))
    });
});
