use super::*;
use crate::replay::Fact;
use caffeine_input::{InputEvent, Key};

fn random_entries(random: &mut fastrand::Rng) -> Vec<Entry> {
    let entry = |_| match random.u8(..6) {
        0 => Entry::Act(Act::Hash(random.u64(..))),
        1 => Entry::Act(Act::Input(InputEvent::Key { key: Key::A, pressed: random.bool() })),
        2 => Entry::Fact(Fact::Progress(random.f32())),
        3 => Entry::Fact(Fact::Read(Box::new(("slot".into(), Ok(vec![random.u8(..); random.usize(..99)].into()))))),
        _ => Entry::Act(Act::Tick),
    };
    [Entry::Act(Act::Open)].into_iter().chain((0..40).map(entry)).chain([Entry::Act(Act::Hash(1))]).collect()
}

fn written(entries: &[Entry]) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut writer = Writer::new(file.path(), Head { seed: 7, ..Head::default() });
    writer.create().unwrap();
    entries.iter().for_each(|entry| writer.add(entry));
    drop(writer);
    std::fs::read(file.path()).unwrap()
}

fn decode(bytes: &[u8]) -> Result<Recording, String> {
    Recording::decode("f".into(), bytes).map_err(|problem| problem.message)
}

#[test]
fn a_recording_that_is_cut_anywhere_gives_its_start() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5 {
        let entries = random_entries(&mut random);
        let (bytes, opened) = (written(&entries), written(&entries[..1]).len());
        let whole = decode(&[&bytes[..], &[0; 64]].concat()).unwrap();
        assert_eq!((whole.head.seed, &whole.entries), (7, &entries));
        let mut longest = 0;
        for end in 0..bytes.len() {
            let Ok(cut) = decode(&bytes[..end]).inspect_err(|cause| assert!(end < opened, "{end}: {cause}")) else {
                continue;
            };
            assert!(entries.starts_with(&cut.entries) && cut.entries.len() >= longest, "{end}");
            longest = cut.entries.len();
        }
        assert_eq!(longest, entries.len());
    }
}

#[test]
fn damage_is_never_taken_for_a_whole_recording() {
    let mut random = fastrand::Rng::with_seed(2);
    let entries = random_entries(&mut random);
    let bytes = written(&entries);
    for _ in 0..3000 {
        let mut damaged = bytes.clone();
        damaged[random.usize(..bytes.len())] ^= random.u8(1..);
        // A length that has grown reads as a cut.
        assert!(decode(&damaged).ok().is_none_or(|read| read.entries == entries || read.entries.len() < entries.len()));
    }
    assert_eq!(decode(b"{}").unwrap_err(), "it is no recording; `--record FILE` makes one");
    assert!(decode(b"CAFEREC\0\x02\0\0\0").unwrap_err().contains("update Caffeine"));
}
