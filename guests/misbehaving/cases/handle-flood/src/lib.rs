use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(invent);
});

fn invent() {
    (0..200).for_each(|index| _ = assets::load(&format!("{}-{index}.png", time().tick)));
}
