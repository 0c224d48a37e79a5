use caffeine_sdk::prelude::*;

#[state]
#[derive(Default)]
struct Diary {
    pages: Vec<String>,
}

guest!(|app| {
    app.system(remember);
});

fn remember(mut diary: State<Diary>) {
    diary.pages.push("x".repeat(200_000));
}
