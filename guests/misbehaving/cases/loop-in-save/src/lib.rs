use caffeine_sdk::prelude::*;
use std::hint::black_box;

#[state]
#[derive(Default)]
struct Diary {
    #[serde(serialize_with = "spin")]
    ticks: u32,
}

guest!(|app| {
    app.system(count);
});

fn count(mut diary: State<Diary>) {
    diary.ticks += 1;
}

fn spin<S: serde::Serializer>(ticks: &u32, to: S) -> Result<S::Ok, S::Error> {
    while *black_box(ticks) > 0 {}
    to.serialize_u32(*ticks)
}
