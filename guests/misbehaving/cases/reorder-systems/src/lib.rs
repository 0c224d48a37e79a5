use caffeine_sdk::prelude::*;

guest!(|app| {
    app.order("orchard.count", "orchard.catch");
});
