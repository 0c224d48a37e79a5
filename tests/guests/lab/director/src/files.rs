//! Assets and data files.

use caffeine_sdk::assets::{Data, Handle, Image};
use caffeine_sdk::prelude::*;
use std::cell::RefCell;
use std::collections::BTreeMap;

thread_local!(static HANDLES: RefCell<BTreeMap<String, Asset>> = RefCell::default());

/// Asking for a file again would load it.
fn known(path: &str) -> Asset {
    HANDLES.with_borrow(|handles| handles[path])
}

fn keep(asset: Asset) -> String {
    HANDLES.with_borrow_mut(|handles| handles.insert(assets::path(asset).unwrap(), asset));
    format!("{:?}", assets::status(asset))
}

pub fn obey(words: &[&str]) -> Option<String> {
    match *words {
        ["retain", path] => assets::retain(known(path)),
        ["release", path] => assets::release(known(path)),
        ["unload", path] => assets::unload(known(path)),
        ["shade", name, path] => {
            let (shader, params) = (
                assets::load(path),
                [Vec4::new(0.0, 1.0, 0.0, 1.0), Vec4::ZERO],
            );
            find(name)?.insert(SpriteShader { shader, params });
        }
        ["collect"] => assets::collect(),
        ["show", path] => {
            let texture = known(path);
            spawn((
                Name::from("Shown"),
                Position2D::default(),
                Sprite {
                    texture,
                    ..Sprite::default()
                },
            ));
        }
        _ => return tell(words),
    }
    Some(String::new())
}

fn tell(words: &[&str]) -> Option<String> {
    Some(match *words {
        ["ask", path] => keep(assets::load(path)),
        ["now", path] => keep(assets::load_now(path)),
        ["status", path] => format!(
            "{:?} {}",
            assets::status(known(path)),
            assets::progress(known(path))
        ),
        ["problem", path] => assets::problem(known(path)).unwrap_or_default(),
        ["stats"] => {
            let stats = assets::stats();
            format!(
                "{} of {}, {} in use, {:?}",
                stats.cached_bytes, stats.budget_bytes, stats.in_use, stats.kinds
            )
        }
        ["typed", path] => {
            let (image, data) = (Handle::<Image>::load(path), Handle::<Data>::load(path));
            let size = image.wait().map(|image| image.size.to_array());
            format!(
                "{size:?} {} {:?}",
                image.has_failed(),
                data.get().map(|data| data.0.len())
            )
        }
        ["text", path] => assets::read_text(path).unwrap_or_else(|error| error),
        ["numbers", path] => format!("{:?}", assets::read_json::<Vec<u64>>(path)),
        ["list", folder] => {
            assets::list(folder).map_or_else(|error| error, |names| names.join(" "))
        }
        _ => return None,
    })
}
