use caffeine_sdk::prelude::*;

wit_bindgen::generate!({
    inline: "package bad:mint; interface tokens { resource token; } world mint { export tokens; }",
});

use exports::bad::mint::tokens::{Guest, GuestToken};

struct Mint;

impl Guest for Mint {
    type Token = Self;
}

impl GuestToken for Mint {}

export!(Mint);

#[link(wasm_import_module = "[export]bad:mint/tokens")]
unsafe extern "C" {
    #[link_name = "[resource-new]token"]
    fn new_token(number: usize) -> u32;
}

guest!(|app| {
    app.system(mint);
});

fn mint() {
    for _ in 0..20_000 {
        // SAFETY: it takes any number.
        unsafe { new_token(0) };
    }
}
