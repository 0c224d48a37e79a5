use caffeine_sdk::prelude::*;

guest!(|app| {
    app.on_start(|| (0..200).for_each(|_| _ = ui::label("").spawn()));
    app.system(scribble);
});

fn scribble(labels: Query<&mut Label, With<Own>>) {
    labels.for_each(|label| {
        label.text = format!("{:x} ", random::bits()).repeat(200).as_str().into()
    });
}
