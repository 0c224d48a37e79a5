use caffeine_sdk::prelude::*;

#[link(wasm_import_module = "caffeine:engine/input@1.0.0")]
unsafe extern "C" {
    #[link_name = "bind-action"]
    fn bind(
        name: *const u8,
        length: usize,
        list: *const [usize; 2],
        count: usize,
        result: &mut [usize; 3],
    );
}

guest!(|app| {
    app.system(multiply);
});

fn multiply() {
    let (name, mut result) = ("A", [0; 3]);
    let list = vec![[name.as_ptr() as usize, 1]; 2_000_000];
    // SAFETY: the lengths are true, and the result has three words.
    unsafe { bind(name.as_ptr(), 1, list.as_ptr(), list.len(), &mut result) }
}
