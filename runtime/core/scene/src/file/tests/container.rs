//! The header and the checksums.

use super::*;
use caf::Kind::{Save, Scene, Store};

#[test]
fn every_truncation_and_bit_flip_is_refused() {
    let world = worlds::stirred(3, 40);
    let mut file = Template::capture(&world, &["main"], &path_of).to_caf();
    assert!(open(&file, &[]).is_ok());
    for len in 0..file.len() {
        let message = open(&file[..len], &[]).err().unwrap().message;
        assert!(message.starts_with(if len == 0 { "the file is empty" } else { "the file is cut short" }), "{message}");
    }
    for bit in 0..file.len() * 8 {
        file[bit / 8] ^= 1 << (bit % 8);
        let message = open(&file, &[]).err().unwrap().message;
        assert!(message.contains(if bit < 32 { "does not start with `CAFF`" } else { "damaged" }), "{bit}: {message}");
        file[bit / 8] ^= 1 << (bit % 8);
    }
    file.push(0);
    assert!(open(&file, &[]).is_err());
}

#[test]
fn versions_and_kinds_are_told_apart() {
    let opened = |at: usize, byte: u8| {
        let mut file = caf::seal(Save, &[b"ab", b"", b"c"]);
        file[at] = byte;
        let header = crc32fast::hash(&[&file[..8], &file[12..32]].concat());
        file[8..12].copy_from_slice(&header.to_le_bytes());
        let whole = crc32fast::hash(&file[..35]);
        file[35..].copy_from_slice(&whole.to_le_bytes());
        caf::open("f", &file, Save).map(<[u8]>::to_vec).map_err(|problem| problem.to_string())
    };
    assert_eq!(opened(6, 9), Ok(b"abc".to_vec()));
    assert_eq!(opened(4, 2), Err("f: the file is of version 2.0: update Caffeine to open it".into()));
    assert_eq!(opened(12, 1), Err("f: this is a scene, not a saved game".into()));
    assert!(opened(12, 9).unwrap_err().ends_with("a kind of file that this Caffeine does not know"));
    for kind in [Scene, Save, Store] {
        assert_eq!(caf::kind_of(&caf::seal(kind, &[])[..caf::HEADER_BYTES]), Some(kind));
    }
    assert_eq!(caf::kind_of(b"CAFF"), None);
}

#[test]
fn sections_of_a_later_version_are_skipped() {
    let (world, section) = (worlds::stirred(5, 40), [b"HOST".as_slice(), &3_u64.to_le_bytes(), b"abc"].concat());
    let file = Template::capture(&world, &[], &path_of).to_caf();
    let longer = caf::seal(Scene, &[caf::open("f", &file, Scene).unwrap(), &section]);
    assert_eq!(Template::from_caf("f", &longer).unwrap().to_caf(), file);
    let image = WorldImage::capture(&world).encode();
    assert_eq!(WorldImage::decode("f", &[&image[..], &section].concat()).unwrap().encode(), image);
}
