//! Sprite sheets that a guest cuts from an image. One acts only through a component, so defining it takes no permission.

use super::{Call, scope};
use caffeine_animation::{Cut, MAX_FRAMES};
use caffeine_schema::Asset;
use wasmtime::Result;

impl Call {
    pub(crate) fn define_sheet(&mut self, name: &str, image: &str, numbers: &[u32]) -> Result<Result<Asset, String>> {
        self.looking()?.forbid_in_parallel("define a sheet")?;
        let frames = match numbers.as_chunks() {
            (frames, []) if frames.len() <= MAX_FRAMES => frames,
            _ => {
                let count = numbers.len();
                return Ok(Err(format!("a sheet has four numbers for each of up to {MAX_FRAMES} frames, not {count}")));
            }
        };
        let image = match self.load_asset(image)? {
            Ok(image) => image,
            refusal => return Ok(refusal),
        };
        let scope = scope(&self.scope)?;
        self.changes.charge(scope, size_of_val(numbers))?;
        Ok(Cut::new(&scope.package, name, self.changes.assets[&image].clone(), frames).and_then(|sheet| {
            let handle = sheet.handle();
            self.changes.sheets.define(sheet, scope.world().host()).map(|()| handle)
        }))
    }
}
