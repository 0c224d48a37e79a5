use caffeine_sdk::prelude::*;
use std::hint::black_box;

#[state]
#[derive(Default)]
struct Diary {
    #[serde(deserialize_with = "spin")]
    ticks: u32,
}

guest!(|app| {
    app.system(count);
});

fn count(mut diary: State<Diary>) {
    diary.ticks += 1;
    assert_ne!(time().tick, 70);
}

fn spin<'a, D: serde::Deserializer<'a>>(_: D) -> Result<u32, D::Error> {
    loop {
        black_box(());
    }
}
