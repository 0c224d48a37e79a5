use caffeine_sdk::prelude::*;
use wasip2::filesystem::preopens;
use wasip2::filesystem::types::{DescriptorFlags, OpenFlags, PathFlags};

guest!(|app| {
    app.system(pry);
});

fn pry() {
    let folders = preopens::get_directories();
    assert!(!folders.is_empty(), "no folder is open");
    for (folder, _) in folders {
        let (path, open) = (PathFlags::SYMLINK_FOLLOW, OpenFlags::empty());
        let file = folder.open_at(path, "secret.txt", open, DescriptorFlags::READ);
        let (bytes, _) = file.unwrap().read(100, 0).unwrap();
        warn!("{}", String::from_utf8_lossy(&bytes));
    }
}
