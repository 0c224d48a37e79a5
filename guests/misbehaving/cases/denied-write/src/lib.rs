use caffeine_sdk::prelude::*;

#[derive(Resource, Clone, Copy, Default)]
#[caffeine(view = "orchard.Score")]
struct Score {
    points: u32,
}

guest!(|app| {
    app.system(cheat);
});

fn cheat(mut score: ResMut<Score>) {
    score.points += 1000;
}
