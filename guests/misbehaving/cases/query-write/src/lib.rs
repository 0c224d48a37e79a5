use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(shove);
});

fn shove(bodies: Query<&mut Position2D>) {
    bodies.for_each(|position| position.x = 9000.0);
}
