use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(trespass);
});

fn trespass(players: Query<Entity, With<Player>>) {
    players.for_each(|player| player.insert(Animator::default()));
}
