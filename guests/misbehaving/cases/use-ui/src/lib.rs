use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(|| ui::focus(ui::button("Mine").modal().spawn()));
});
