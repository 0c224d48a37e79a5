use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(nothing).replaces("orchard.count");
});

fn nothing() {}
