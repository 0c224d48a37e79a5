//! Views a field that the second version drops.

use caffeine_sdk::prelude::*;

#[derive(Component, Clone, Copy, Default)]
#[caffeine(view = "lab.Walker")]
struct Mood {
    mood: f32,
}

guest!(|app| {
    let cheer = |moods: Query<&mut Mood>| moods.for_each(|it| it.mood += 0.5);
    app.system(cheer).name("cheer").before("walk");
});
