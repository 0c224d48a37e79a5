//! Under `dev`, a call that the engine ends names the author's line in the interpreted languages too.

use super::{for_each_language, place_of, run};
use crate::support::{assert_mentions, small_game};
use std::fs;

/// In each, the file `case.txt` says what goes wrong.
const PYTHON: [(&str, &str); 2] = [
    (
        "main.py",
        "import caffeine as cf
import helper

@cf.system
def act() -> None:
    case = cf.assets.read_text('case.txt')
    if case == 'noted':
        cf.log.mark('wave 3')
    if case in ('refused', 'noted'):
        helper.leave()
    if case == 'raising':
        raise ValueError('of its own')
    while case == 'endless':
        cf.spawn().despawn(); sum(range(10**15))  # Spins.
",
    ),
    ("helper.py", "import caffeine as cf\n\ndef leave() -> None:\n    cf.game.quit()  # Quits.\n"),
];
const JS: [(&str, &str); 2] = [
    (
        "main.ts",
        "import { assets, log, spawn, system } from 'caffeine';
import { leave } from './helper';
type Erased = 1;

system('act', () => {
  const mode = assets.readText('case.txt');
  if (mode === 'noted') log.mark('wave 3');
  if (mode === 'refused' || mode === 'noted') leave();
  if (mode === 'raising') throw new Error('of its own');
  if (mode === 'endless') for (spawn().despawn(); ; ); // Spins.
});
",
    ),
    ("helper.ts", "import { game } from 'caffeine';\n\nexport function leave(): void {\n  game.quit(); // Quits.\n}\n"),
];

/// The rows of the first fault in a log, without the columns of places.
fn fault(log: &str) -> Vec<String> {
    let mut rows = log.split_once("system `act` failed: ").unwrap_or_else(|| panic!("no fault in {log}")).1.lines();
    let cause = rows.next().into_iter();
    let without_column = |row: &str| match row.split(':').collect::<Vec<_>>()[..] {
        [file, line, rest] if row.starts_with(' ') => {
            format!("{file}:{line}{}", rest.trim_start_matches(char::is_numeric))
        }
        _ => row.to_owned(),
    };
    cause.chain(rows.take_while(|row| row.starts_with(' '))).map(|row| without_column(row).trim().to_owned()).collect()
}

fn a_refusal_and_a_time_out_name_the_line_under_dev(language: &str) {
    let game = small_game("[limits.mods]\ntime_ms = 1000\naverage_ms = 1000", "");
    run(game.path(), &format!("new mods/hasty --lang {language} --mod-of .")).succeeded();
    let hasty = game.path().join("mods/hasty");
    fs::remove_dir_all(hasty.join("src")).unwrap();
    fs::create_dir(hasty.join("src")).unwrap();
    for (file, source) in if language == "js" { JS } else { PYTHON } {
        fs::write(hasty.join("src").join(file), source).unwrap();
    }
    let under_dev = |case: &str| {
        fs::write(hasty.join("case.txt"), case).unwrap();
        fault(&run(&hasty, "dev --headless --data ../../data --ticks 1").log)
    };
    let (quits, spins) = (place_of("Quits.", &hasty), place_of("Spins.", &hasty));

    let endless = under_dev("endless");
    assert_mentions(&endless[0], &["time_ms"]);
    assert_eq!(endless[1..], [format!("last seen at {spins}")]);
    let raising = under_dev("raising");
    assert!(raising[0].contains("of its own") && !raising.concat().contains("last seen"), "{raising:?}");
    assert_eq!(under_dev("noted")[1..], [format!("at {quits} (wave 3)")]);
    let refused = under_dev("refused");
    assert_mentions(&refused[0], &["permission"]);
    assert_eq!(refused[1..], [format!("at {quits}")]);

    // An ordinary build marks nothing, and the cause is the same.
    run(&hasty, "build").succeeded();
    assert_eq!(fault(&run(game.path(), "run --headless --data data --ticks 1").log), refused[..1]);
}

for_each_language!(a_refusal_and_a_time_out_name_the_line_under_dev: python, js);
