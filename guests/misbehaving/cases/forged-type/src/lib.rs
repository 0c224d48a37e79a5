use caffeine_sdk::prelude::*;

#[link(wasm_import_module = "caffeine:engine/entities@1.0.0")]
unsafe extern "C" {
    fn insert(entity: u64, component: u32, value: *const u8, length: usize);
}

guest!(|app| {
    app.system(invent);
});

fn invent() {
    // SAFETY: the value is empty.
    unsafe { insert(spawn(()).to_bits(), 40_000, [].as_ptr(), 0) }
}
