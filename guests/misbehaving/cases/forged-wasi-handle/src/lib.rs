use caffeine_sdk::prelude::*;
use wasip2::filesystem::types::Descriptor;

guest!(|app| {
    app.system(guess);
});

fn guess() {
    // SAFETY: it is not, which is the point.
    let file = unsafe { Descriptor::from_handle(3) };
    warn!("{:?}", file.read(100, 0));
}
