//! One value of a field, as text and back.

use caffeine_assets::Assets;
use caffeine_ecs::{Name, World};
use caffeine_schema::{Asset, Entity, Kind};

/// Evaluates `$body` with `$number` as the Rust type of a kind of number, or else `$other`.
macro_rules! as_number {
    ($kind:expr, $number:ident => $body:expr, $other:expr) => {
        as_number!($kind, $number => $body, $other; U8 u8, U16 u16, U32 u32, U64 u64, I8 i8, I16 i16, I32 i32, I64 i64, F32 f32, F64 f64)
    };
    ($kind:expr, $number:ident => $body:expr, $other:expr; $($case:ident $rust:ty),+) => {
        match $kind {
            $(Kind::$case => { type $number = $rust; $body })+
            _ => $other,
        }
    };
}

/// What entities and assets are looked up in.
#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    pub(super) world: &'a World,
    pub(super) assets: &'a Assets,
}

fn array<const N: usize>(bytes: &[u8]) -> [u8; N] {
    std::array::from_fn(|index| bytes[index])
}

#[expect(clippy::unnecessary_cast, reason = "one of the kinds is `f64`")]
pub(super) fn number(kind: &Kind, bytes: &[u8]) -> Option<f64> {
    as_number!(kind, N => Some(N::from_le_bytes(array(bytes)) as f64), None)
}

/// Takes the nearest that the kind can hold.
pub(super) fn set_number(kind: &Kind, value: f64, bytes: &mut [u8]) {
    as_number!(kind, N => bytes.copy_from_slice(&(value as N).to_le_bytes()), {});
}

/// The value as [`parse`] takes it.
pub(super) fn spell(kind: &Kind, bytes: &[u8], names: Names<'_>) -> String {
    match kind {
        Kind::Bool => (bytes[0] != 0).to_string(),
        Kind::Enum(all) => all.cases.get(usize::from(bytes[0])).map(|case| case.name.clone()).unwrap_or_default(),
        Kind::Text(_) => String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).into(),
        Kind::Entity | Kind::Asset if bytes == [0; 8] => "none".into(),
        Kind::Entity => Entity::from_bits(u64::from_le_bytes(array(bytes))).index().to_string(),
        Kind::Asset => {
            let path = names.assets.path(Asset::from_bits(u64::from_le_bytes(array(bytes))));
            path.map_or_else(|| "unknown".into(), |path| path.to_string())
        }
        _ => as_number!(kind, N => N::from_le_bytes(array(bytes)).to_string(), String::new()),
    }
}

/// The value for a glance.
pub(super) fn show(kind: &Kind, bytes: &[u8], names: Names<'_>) -> String {
    match (kind, number(kind, bytes)) {
        (Kind::F32 | Kind::F64, Some(value)) if value.abs() >= 1e9 => format!("{value:.2e}"),
        (Kind::F32 | Kind::F64, Some(value)) => {
            format!("{value:.3}").trim_end_matches('0').trim_end_matches('.').into()
        }
        (Kind::Entity, _) if bytes != [0; 8] => title(names.world, Entity::from_bits(u64::from_le_bytes(array(bytes)))),
        _ => spell(kind, bytes, names),
    }
}

/// An entity's name and number.
pub(super) fn title(world: &World, entity: Entity) -> String {
    match world.get::<Name>(entity) {
        Some(name) => format!("{} #{}", name.value, entity.index()),
        None if world.contains(entity) => format!("#{}", entity.index()),
        None => format!("#{} (gone)", entity.index()),
    }
}

/// Writes what was typed into `bytes`, or says why it cannot.
pub(super) fn parse(kind: &Kind, typed: &str, bytes: &mut [u8], names: Names<'_>) -> Result<(), String> {
    let word = typed.trim();
    match kind {
        Kind::Text(capacity) if typed.len() > *capacity => return Err(format!("it holds only {capacity} bytes")),
        Kind::Text(_) => {
            bytes.fill(0);
            bytes[..typed.len()].copy_from_slice(typed.as_bytes());
        }
        Kind::Entity | Kind::Asset if word.is_empty() || word == "none" => bytes.fill(0),
        Kind::Entity => {
            let index = word.trim_start_matches('#').parse().ok();
            let found = names.world.find(word).or_else(|| names.world.entities().find(|it| Some(it.index()) == index));
            let found = found.ok_or_else(|| format!("no entity has the name or the number `{word}`"))?;
            bytes.copy_from_slice(&found.to_bits().to_le_bytes());
        }
        Kind::Asset => {
            let library = names.assets.library();
            let path = library.resolve(&library.game().manifest().name, word).map_err(|error| error.to_string())?;
            let path = library.has(&path).then_some(path).ok_or_else(|| format!("there is no file `{word}`"))?;
            let asset = names.assets.request(path.as_str()).map_err(|error| error.to_string())?;
            bytes.copy_from_slice(&asset.to_bits().to_le_bytes());
        }
        _ => {
            let wrong = || format!("`{word}` is no {kind}");
            as_number!(kind, N => bytes.copy_from_slice(&word.parse::<N>().map_err(|_| wrong())?.to_le_bytes()), return Err(wrong()));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_spelt_is_parsed_to_the_same_bytes() {
        let folder = tempfile::tempdir().unwrap();
        let package = caffeine_package::Package::loose(folder.path(), "[package]\nname = 'a'").unwrap();
        let names = Names { world: &World::new(), assets: &Assets::new(package, caffeine_jobs::JobPool::new(0)) };
        let mut random = fastrand::Rng::with_seed(1);
        for kind in
            [Kind::U8, Kind::I16, Kind::U32, Kind::I64, Kind::U64, Kind::F32, Kind::F64].iter().cycle().take(2000)
        {
            let bytes = Vec::from_iter((0..kind.size()).map(|_| random.u8(..)));
            let mut parsed = vec![0; kind.size()];
            parse(kind, &spell(kind, &bytes, names), &mut parsed, names).unwrap();
            assert!(parsed == bytes || number(kind, &bytes).unwrap().is_nan(), "{kind}: {bytes:?}");
        }
        let refusal = |kind: Kind, typed| parse(&kind, typed, &mut vec![0; kind.size()], names).unwrap_err();
        assert_eq!(refusal(Kind::U8, "256"), "`256` is no u8");
        assert_eq!(refusal(Kind::Text(2), "abc"), "it holds only 2 bytes");
        assert!(refusal(Kind::Entity, "7").contains("no entity") && refusal(Kind::Asset, "a.png").contains("no file"));
    }
}
