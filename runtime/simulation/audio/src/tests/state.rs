use caffeine_ecs::HostData;
use caffeine_schema::Asset;
use glam::Vec2;

use crate::{Bus, Console, Edit, Edits, Owner, Place, Voice, Voices};

fn voice(id: u64, owner: Owner, edits: &[Edit]) -> Voice {
    let mut voice = Voice::new(id, owner, Asset::from_bits(id));
    edits.iter().for_each(|&edit| voice.edit(edit));
    voice
}

fn ids(voices: &Voices) -> Vec<u64> {
    voices.iter().map(Voice::id).collect()
}

#[test]
fn a_full_pool_gives_up_the_voice_that_is_worth_least_and_never_anothers() {
    let (mut voices, hats) = (Voices::default(), Owner::of(Some("hats")));
    let first: [&[Edit]; 4] = [&[Edit::Priority(1)], &[Edit::Looped(true)], &[], &[Edit::Stop(1.0)]];
    (1..).zip(first).for_each(|(id, edits)| voices.admit(voice(id, Owner::GAME, edits), 4));
    let mut after = |id, owner, edits: &[Edit]| {
        voices.admit(voice(id, owner, edits), if owner == hats { 1 } else { 4 });
        ids(&voices)
    };
    assert_eq!(after(5, Owner::GAME, &[]), [1, 2, 3, 5]);
    assert_eq!(after(6, Owner::GAME, &[]), [1, 2, 5, 6]);
    assert_eq!(after(7, Owner::GAME, &[Edit::Priority(-1)]), [1, 2, 5, 6]);
    assert_eq!(after(8, hats, &[Edit::Priority(9)]), [1, 2, 5, 6, 8]);
    assert_eq!(after(9, hats, &[Edit::Priority(9)]), [1, 2, 5, 6, 9]);
}

#[test]
fn any_edits_leave_what_the_call_saw_and_survive_a_save() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut voices, mut edits) = (Voices::default(), Edits::default());
    for round in 1..300 {
        edits.start(voice(round, Owner::GAME, &[]));
        for _ in 0..20 {
            let mut any =
                || [f32::NAN, -0.0, f32::INFINITY, random.f32(), f32::from_bits(random.u32(..))][random.usize(..5)];
            let place = Place { position: Vec2::new(any(), any()), near: any(), far: any() };
            let all =
                [Edit::Volume, Edit::Pan, Edit::Pitch, Edit::Seek, Edit::FadeIn, Edit::Stop].map(|edit| edit(any()));
            let edit = all.get(random.usize(..7)).copied().unwrap_or(Edit::Place(place));
            edits.edit(&voices, round.saturating_sub(random.u64(..30)), edit);
        }
        let seen = (1..=round).filter_map(|id| edits.get(&voices, id).copied());
        let seen: Vec<_> = seen.filter(|voice| !voice.is_over()).collect();
        edits.commit(&mut voices, usize::MAX);
        // A NaN would not equal itself.
        let seen = (seen, Vec::new());
        assert_eq!(voices.save().unwrap_or_default(), seen);
        assert_eq!(Voices::load(seen.clone()).unwrap().save().unwrap_or_default(), seen);
    }
}

#[test]
fn a_save_brings_back_only_the_volumes_that_have_not_been_set_since() {
    let (mut saved, mut now) = (Console::default(), Console::default());
    saved.set_volume(Bus::Music, 0.25, Owner::GAME);
    saved.set_volume(Bus::Effects, 0.25, Owner::GAME);
    now.set_volume(Bus::Music, 1.0, Owner::GAME);
    assert_eq!([Bus::Music, Bus::Effects].map(|bus| now.resuming(&saved).volume(bus)), [1.0, 0.25]);
}

#[test]
fn there_is_one_piece_of_music_however_fast_it_changes() {
    let mut console = Console::default();
    for id in 1..10 {
        assert_eq!(console.play_music(voice(id, Owner::GAME, &[]), 5.0, 0.0, 0.0), id);
        assert_eq!((console.music().map(Voice::id), console.tracks().count() as u64), (Some(id), id.min(4)));
    }
    assert_eq!(console.play_music(Voice::new(10, Owner::GAME, Asset::from_bits(9)), 0.0, 0.0, 0.0), 9);
}

#[test]
fn a_mods_volume_is_not_the_players_choice() {
    let (mut saved, mut now) = (Console::default(), Console::default());
    saved.set_volume(Bus::Music, 0.25, Owner::GAME);
    now.set_volume(Bus::Music, 0.0, Owner::of(Some("hats")));
    assert_eq!(now.resuming(&saved).volume(Bus::Music), 0.25);
}
