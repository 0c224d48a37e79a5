//! Logs what a text field holds, whenever that changes.

use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(|field: Single<&TextField>, mut last: State<String>| {
        if field.get().text != last.as_str() {
            *last = field.get().text.to_string();
            info!("the field has [{}]", *last);
        }
    });
});
