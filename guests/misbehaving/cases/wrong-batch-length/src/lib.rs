use caffeine_sdk::prelude::*;

#[link(wasm_import_module = "caffeine:engine/batches@1.0.0")]
unsafe extern "C" {
    fn read(query: u32, batch: u32, term: u32, column: &mut [usize; 2]);
    fn write(query: u32, batch: u32, term: u32, column: *const u8, length: usize);
}

guest!(|app| {
    app.system(truncate);
});

fn truncate(_: Query<&mut Position2D>) {
    let (mut column, zeros) = ([0; 2], vec![0_u8; 1 << 16]);
    // SAFETY: `read` writes two words, and the column is far shorter than `zeros`.
    unsafe {
        read(0, 0, 0, &mut column);
        write(0, 0, 0, zeros.as_ptr(), column[1] - 1);
    }
}
