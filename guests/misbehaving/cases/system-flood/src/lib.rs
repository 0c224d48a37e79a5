use caffeine_sdk::prelude::*;

guest!(|app| (0..1000).for_each(|index| _ = app.system(|| ()).name(&format!("idle{index}"))));
