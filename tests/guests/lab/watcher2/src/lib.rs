//! The watcher for the second version: it views a field that only that has.

use caffeine_sdk::prelude::*;

#[derive(Component, Clone, Copy, Default)]
#[caffeine(view = "lab.Walker")]
struct Stamina {
    stamina: f32,
}

guest!(|app| {
    let tire = |all: Query<&mut Stamina>| all.for_each(|it| it.stamina -= 0.5);
    app.system(tire).name("tire").before("walk");
});
