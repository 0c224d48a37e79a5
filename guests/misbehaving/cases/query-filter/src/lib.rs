use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(count);
});

fn count(players: Query<Entity, With<Player>>) {
    warn!("{} players", players.count());
}
