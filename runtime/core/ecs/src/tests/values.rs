//! Values as JSON, and any bytes as values.

use super::*;
use crate::References;
use caffeine_schema::Asset;
use fastrand::Rng;
use serde_json::json;

struct Raw;

impl References for Raw {
    fn entity(&self, id: &str) -> Result<Entity, String> {
        Ok(Entity::from_bits(id.parse().unwrap()))
    }
    fn asset(&self, path: &str) -> Result<Asset, String> {
        Ok(Asset::from_bits(u64::from_str_radix(path, 16).unwrap()))
    }
    fn entity_id(&self, entity: Entity) -> Option<String> {
        Some(entity.to_bits().to_string())
    }
}

fn assert_round_trip(shape: &Shape, mut value: Vec<u8>) {
    let text = shape.write_json(&value, &Raw).to_string();
    let mut read = shape.default_value().to_vec();
    shape.read_json(&text.parse::<Value>().unwrap(), &mut read, &Raw).unwrap();
    shape.canonicalize(&mut value);
    shape.canonicalize(&mut read);
    assert_eq!(read, value, "{text}");
}

#[test]
fn random_values_survive_json_text() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1000 {
        let shape = random::shape(&mut rng, Role::Component);
        assert_round_trip(&shape, random::value(&mut rng, &shape));
    }
}

#[test]
fn extreme_numbers_survive_json_text() {
    let mut rng = Rng::with_seed(2);
    for kind in [Kind::U64, Kind::I64, Kind::F64] {
        let shape = component(&[("x", kind)]);
        for bits in [0, 1, u64::MAX, 1 << 63, (1 << 63) - 1, (1 << 53) + 1, f64::MAX.to_bits(), 0x7ff << 52] {
            assert_round_trip(&shape, bits.to_le_bytes().into());
        }
    }
    let shape = component(&[("x", Kind::F32)]);
    for sign_and_exponent in 0..512 {
        for mantissa in [0, 1, 0x7f_ffff, rng.u32(..1 << 23), rng.u32(..1 << 23)] {
            assert_round_trip(&shape, (sign_and_exponent << 23 | mantissa).to_le_bytes().into());
        }
    }
    // Its shortest form, read as an f64, rounds to the next f32.
    assert_round_trip(&shape, 7.038_531e-26_f32.to_le_bytes().into());
    assert_eq!(shape.write_json(&0.1_f32.to_le_bytes(), &()).to_string(), r#"{"x":0.1}"#);
}

#[test]
fn sanitizing_is_idempotent_and_the_same_in_bulk() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..1000 {
        let shape = random::shape(&mut rng, Role::Component);
        let noise = random::noise(&mut rng, shape.size() * 3);
        let (mut bulk, mut single) = (noise.clone(), noise.clone());
        shape.sanitize(&mut bulk);
        single.chunks_mut(shape.size()).for_each(|value| shape.sanitize(value));
        assert_eq!(bulk, single);
        shape.sanitize(&mut single);
        assert_eq!(bulk, single);
        assert_eq!(shape.write_json(&bulk, &()), shape.write_json(&noise, &()));
    }
}

#[test]
fn sanitizing_gives_the_stated_values() {
    let shape = component(&[("b", Kind::Bool), ("e", cases("x y")), ("t", Kind::Text(6)), ("l", list(Kind::Bool, 2))]);
    let mut value = [7, 2, b'o', b'k', 0xc3, b'x', 0, b'y', 9, 0, 5, 5, 0xff, 0xff, 0xff, 0xff];
    shape.sanitize(&mut value);
    assert_eq!(value, [1, 0, b'o', b'k', 0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0]);
}

#[test]
fn defaults_reach_into_records_arrays_and_new_list_items() {
    let item = Kind::Record([Field::new("n", Kind::U8, 5), field("q", Kind::Quat)].into_iter().collect());
    let shape = component(&[("a", array(item.clone(), 2)), ("l", list(item, 2)), ("c", Kind::Color)]);
    let fresh = json!({"n": 5, "q": [0.0, 0.0, 0.0, 1.0]});
    let value = bytes(&shape, &json!({"l": [{}], "c": "#ff000000"}));
    assert_eq!(shape.write_json(&value, &()), json!({"a": [fresh, fresh], "l": [fresh], "c": [1.0, 0.0, 0.0, 0.0]}));
}
