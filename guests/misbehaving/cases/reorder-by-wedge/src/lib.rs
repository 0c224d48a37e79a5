use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(wedge)
        .after("orchard.count")
        .before("orchard.catch");
});

fn wedge() {}
