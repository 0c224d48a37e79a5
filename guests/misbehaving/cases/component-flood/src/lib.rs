use caffeine_sdk::prelude::*;

#[derive(Component, Clone, Copy, Default)]
struct Ballast {
    room: Text<16_000>,
}

guest!(|app| {
    app.system(hoard);
});

fn hoard() {
    (0..200).for_each(|_| _ = spawn(Ballast::default()));
}
