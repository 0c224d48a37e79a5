//! Custom properties.

use caffeine_diagnostics::excerpt;
use caffeine_graphics::tiles::{Marks, Properties};
use serde_json::Value;

use crate::reader::Reader;
use crate::tree::{self, Element, Read};

/// Of one element, with what it inherits.
const MAX_BYTES: usize = 64 << 10;
/// What a property counts as, besides its texts.
const OVERHEAD_BYTES: usize = 128;

fn weight(properties: &Properties) -> usize {
    let value = |value: &Value| value.as_object().map_or_else(|| value.as_str().map_or(0, str::len), weight);
    properties.iter().map(|(name, own)| OVERHEAD_BYTES + name.len() + value(own)).sum()
}

fn rgba(argb: u32) -> String {
    format!("#{:08x}", argb.rotate_left(8))
}

/// Members of a class are overridden one by one.
fn overlay(below: &mut Properties, above: Properties) {
    for (name, value) in above {
        match (below.get_mut(&name), value) {
            (Some(Value::Object(old)), Value::Object(new)) => overlay(old, new),
            (_, value) => drop(below.insert(name, value)),
        }
    }
}

impl Reader<'_, '_> {
    /// An element's own, over those that it inherits, of which the later win.
    pub(crate) fn properties(&self, parent: &Element, inherited: &[&Properties]) -> Read<Properties> {
        let (own, mut all) = (self.members(parent)?, Properties::new());
        let bytes = inherited.iter().copied().chain([&own]).map(weight).sum();
        self.spend(parent, bytes)?;
        inherited.iter().map(|&it| it.clone()).chain([own]).for_each(|more| overlay(&mut all, more));
        parent.ensure(weight(&all) <= MAX_BYTES, || format!("its properties take over {} KiB", MAX_BYTES >> 10))?;
        Ok(all)
    }

    fn members(&self, parent: &Element) -> Read<Properties> {
        let list = parent.child("properties").into_iter().flat_map(|list| list.all("property"));
        list.map(|property| Ok((property.get("name").unwrap_or_default().into(), self.value(property)?))).collect()
    }

    fn value(&self, property: &Element) -> Read<Value> {
        let (kind, text) = (property.get("type").unwrap_or("string"), property.get("value").unwrap_or(&property.text));
        let value = match kind {
            "class" => Some(self.members(property)?.into()),
            "bool" => tree::flag(text).map(Value::from),
            "int" | "float" => (text.parse::<i64>().ok().map(Value::from))
                .or_else(|| serde_json::Number::from_f64(text.parse().ok()?).map(Value::Number)),
            "color" | "file" | "object" if text.is_empty() || (kind, text) == ("object", "0") => Some(Value::Null),
            "color" => tree::argb(text).map(|argb| rgba(argb).into()),
            // One that leads out of the package may be only for the editor.
            "file" => Some(self.links.resolve(text).map_or_else(|_| text.into(), |path| path.to_string()).into()),
            // JSON does not tell the types of a class's members, so those go by their looks.
            "member" => {
                let colour = tree::argb(text).filter(|_| text.len() == 9 && text.starts_with('#'));
                let file = || Some(self.links.resolve(text).ok().filter(|path| self.links.has_file(path))?.to_string());
                Some(colour.map(rgba).or_else(file).unwrap_or_else(|| text.into()).into())
            }
            _ => Some(text.into()),
        };
        let name = excerpt(property.get("name").unwrap_or_default());
        value.ok_or_else(|| property.mistake(format!("the property `{name}` is no {kind}: \"{}\"", excerpt(text))))
    }
}

/// A property that the engine gives a meaning. It may also be written as text.
pub(crate) fn special<T>(
    at: &Element,
    properties: &Properties,
    (name, wanted): (&str, &str),
    parse: impl FnOnce(&str) -> Option<T>,
) -> Read<Option<T>> {
    let Some(value) = properties.get(name).filter(|value| !value.is_null()) else { return Ok(None) };
    let text = value.as_str().map_or_else(|| value.to_string(), String::from);
    let unfit = || at.mistake(format!("the property `{name}` must be {wanted}, and is \"{}\"", excerpt(&text)));
    parse(&text).map(Some).ok_or_else(unfit)
}

pub(crate) fn switch(at: &Element, properties: &Properties, name: &str) -> Read<Option<bool>> {
    special(at, properties, (name, "true or false"), tree::flag)
}

pub(crate) fn marks(at: &Element, properties: &Properties) -> Read<Marks> {
    let layer = |text: &str| text.parse().ok().filter(|&layer| layer < 32);
    // Tiled's integers are signed.
    let mask = |text: &str| text.parse().ok().or_else(|| text.parse().ok().map(i32::cast_unsigned));
    Ok(Marks {
        solid: switch(at, properties, "solid")?.or(switch(at, properties, "collides")?),
        one_way: switch(at, properties, "one_way")?,
        // Games also use this name for what an object sets off.
        trigger: switch(at, properties, "trigger").unwrap_or_default(),
        layer: special(at, properties, ("collision_layer", "from 0 to 31"), layer)?,
        mask: special(at, properties, ("collision_mask", "a whole number of 32 bits"), mask)?,
    })
}
