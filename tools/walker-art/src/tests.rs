use std::{env, fs};

use glam::{Vec3, vec3};
use serde_json::Value;

use crate::gaits::{RUN, WALK};
use crate::glb::{F32, U8, U16};
use crate::skeleton::{HEEL, JOINTS, LEFT, Pose, TOE, rest};
use crate::{clips, figure, files, folder};

/// A file's JSON, with the `numbers` of each accessor in it. Those that stand for 0 to 1 are given so.
fn unpack(file: &[u8]) -> Value {
    let length = u32::from_le_bytes(file[12..16].try_into().unwrap()) as usize;
    let (mut json, buffer) = (serde_json::from_slice::<Value>(&file[20..][..length]).unwrap(), &file[28 + length..]);
    let views = json["bufferViews"].clone();
    let whole = |number: &Value| number.as_u64().unwrap() as usize;
    for accessor in json["accessors"].as_array_mut().unwrap() {
        let view = &views[whole(&accessor["bufferView"])];
        let bytes = &buffer[whole(&view["byteOffset"])..][..whole(&view["byteLength"])];
        let unit = if accessor["normalized"] == true { 65535.0 } else { 1.0 };
        accessor["numbers"] = match whole(&accessor["componentType"]) as u32 {
            U8 => bytes.into(),
            U16 => bytes.as_chunks().0.iter().map(|&pair| f32::from(u16::from_le_bytes(pair)) / unit).collect(),
            F32 => bytes.as_chunks().0.iter().map(|&word| f32::from_le_bytes(word)).collect(),
            other => panic!("no accessor is written with the type {other}"),
        };
    }
    json
}

/// Sines differ a little between machines.
fn is_close(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 5e-4,
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_close(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| is_close(a, b)))
        }
        _ => a == b,
    }
}

#[test]
fn the_committed_models_are_what_it_writes() {
    for (name, bytes) in files() {
        let path = folder().join(name);
        if env::var_os("CAFFEINE_BLESS").is_some() {
            fs::write(&path, &bytes).unwrap();
        }
        let is_current = is_close(&unpack(&fs::read(path).unwrap()), &unpack(&bytes));
        assert!(is_current, "{name} is out of date; run this test with CAFFEINE_BLESS=1");
    }
}

#[test]
fn the_models_are_small() {
    assert!((1000..=2000).contains(&figure::mesh().triangles.len()), "{}", figure::mesh().triangles.len());
    assert!(files().iter().map(|(_, bytes)| bytes.len()).sum::<usize>() < 300_000);
}

#[test]
fn every_clip_ends_as_it_starts() {
    for clip in clips::all() {
        let (first, last) = (&clip.poses[0], clip.poses.last().unwrap());
        let is_back = |joint| first.placed(joint).abs_diff_eq(last.placed(joint), 1e-3);
        assert!((0..JOINTS.len()).all(is_back), "{}", clip.name);
    }
}

fn left_sole(pose: &Pose) -> [Vec3; 2] {
    [HEEL, TOE].map(|end| pose.placed(LEFT.foot).transform_point3(vec3(0.0, -rest(LEFT.foot).y, end)))
}

#[test]
fn a_foot_never_sinks_and_neither_slides_nor_rises_in_its_stance() {
    for gait in [WALK, RUN] {
        for phase in (-50..50_i8).map(|step| f32::from(step) / 100.0) {
            let [heel, toe] = left_sole(&gait.pose(phase));
            assert!(heel.y.min(toe.y) > -1e-3, "{phase}: {heel} {toe}");
            if phase.abs() < gait.stance / 2.0 {
                let [first_heel, first_toe] = left_sole(&gait.pose(0.0));
                let moved = if heel.y < toe.y { heel - first_heel } else { toe - first_toe };
                let slip = moved + Vec3::Z * gait.speed * gait.seconds * phase;
                assert!(slip.length() < 1e-3, "at {} m/s and {phase}: {slip}", gait.speed);
            }
        }
    }
}
