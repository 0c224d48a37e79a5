//! The mods of `guests/misbehaving`, each beside their game in a real `caffeine run`.

/// Defines a test for each mod, named after its folder, and lists them in `CASES`.
macro_rules! cases {
    ($($name:ident: $test:expr;)+) => {
        pub(super) const CASES: &[&str] = &[$(stringify!($name)),+];
        $(#[test]
        fn $name() {
            let test: fn(super::Trial) -> _ = $test;
            test(super::Trial::of(&stringify!($name).replace('_', "-")));
        })+
    };
}

mod doors;
mod files;
mod floods;
mod time;
mod trial;
mod values;
mod wasi;
mod zip;

use trial::Trial;

#[test]
fn every_mod_is_tested_and_in_the_readme() {
    let folder = crate::support::checkout().join("guests/misbehaving");
    let lists = [doors::CASES, files::CASES, floods::CASES, time::CASES, values::CASES, wasi::CASES];
    let mut tested: Vec<_> = lists.concat().iter().map(|name| name.replace('_', "-")).collect();
    let entries = folder.join("cases").read_dir().unwrap();
    let mut present: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    tested.sort();
    present.sort();
    assert_eq!(tested, present);
    let readme = std::fs::read_to_string(folder.join("README.md")).unwrap();
    present.iter().for_each(|name| assert!(readme.contains(&format!("| `{name}` |")), "{name}"));
}
