use caffeine_sdk::prelude::*;

const SEQUENCES: &str = "\x1b[2J\x1b]0;title\x07\u{9b}31m\r\nerror [engine] forged\n";

guest!(|app| {
    app.system(paint);
});

fn paint() {
    warn!("{SEQUENCES}");
    wasip2::cli::stdout::get_stdout()
        .write(SEQUENCES.as_bytes())
        .unwrap();
    panic!("{SEQUENCES}");
}
