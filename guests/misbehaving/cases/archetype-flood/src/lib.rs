use caffeine_sdk::prelude::*;

macro_rules! tags {
    ($($tag:ident)+) => {
        $(#[derive(Component, Clone, Copy, Default)] struct $tag;)+
        const TAGS: &[fn(Entity)] = &[$(|entity| entity.insert($tag)),+];
    };
}

tags!(A B C D E F G H I J K L M N O P);

guest!(|app| {
    app.system(mix);
});

fn mix() {
    for set in time().tick * 64..(time().tick + 1) * 64 {
        let entity = spawn(());
        for (bit, insert) in TAGS.iter().enumerate() {
            if set >> bit & 1 == 1 {
                insert(entity);
            }
        }
    }
}
