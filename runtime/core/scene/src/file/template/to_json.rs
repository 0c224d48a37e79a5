//! A template as JSON.

use super::{Template, is_name, name_in, referent};
use crate::file::VERSION;
use crate::file::scope::Scope;
use crate::file::strings::Strings;
use caffeine_ecs::{References, Referent};
use caffeine_schema::{Asset, Entity};
use serde::Serialize;

impl Template {
    /// A scene that reads back exactly, with one entity to a line and every field written out. Prefabs are filled in.
    pub fn to_json(&self) -> String {
        let mut writer = Writer { labels: &Labels::new(self), out: Vec::with_capacity(2 * self.bytes() + 64) };
        writer.raw(&format!("{{\n  \"version\": {VERSION},\n"));
        if let Some(guests) = &self.guests {
            writer.value("  \"guests\": ", guests);
            writer.raw(",\n");
        }
        writer.raw("  \"resources\": {");
        writer.lines(self.packed.resources.len(), Writer::resource);
        writer.raw("},\n  \"entities\": [");
        writer.lines(self.len(), Writer::entity);
        writer.raw("]\n}\n");
        String::from_utf8(writer.out).expect("JSON is UTF-8")
    }
}

/// What references call each entity.
struct Labels<'a> {
    template: &'a Template,
    /// Empty where it has no key and nothing refers to it.
    labels: Strings,
    /// Whether its label has to be written as its `id`.
    is_id: Vec<bool>,
}

impl<'a> Labels<'a> {
    fn new(template: &'a Template) -> Self {
        let mut is_referred_to = vec![false; template.len()];
        template.visit_references(Referent::Entity, |number| is_referred_to[number as usize - 1] = true);
        let (mut names, mut ids) = (Scope::default(), Scope::default());
        names.add_names(template.names());
        let keyed = template.keys.iter().zip(template.names()).enumerate();
        let needs_id = |(index, (key, name)): (usize, (&str, &str))| {
            !key.is_empty() && names.own_name(name, index) != key && ids.add_id(key, index)
        };
        let mut is_id: Vec<_> = keyed.clone().map(needs_id).collect();
        let mut labels = Strings::default();
        for (index, (key, name)) in keyed {
            if is_id[index] || !is_referred_to[index] {
                labels.push(&[key]);
            } else if !names.own_name(name, index).is_empty() && ids.get(name).is_none() {
                labels.push(&[name]);
            } else {
                let spare =
                    (0..).map(|n| if n == 0 { format!("#{}", index + 1) } else { format!("#{}-{n}", index + 1) });
                let is_free = |id: &String| names.get(id).or(ids.get(id)).is_none();
                labels.push(&[&spare.into_iter().find(is_free).unwrap_or_default()]);
                is_id[index] = true;
            }
        }
        Self { template, labels, is_id }
    }
}

impl References for Labels<'_> {
    fn entity_id(&self, entity: Entity) -> Option<String> {
        Some(self.labels.get(entity.to_bits() as usize - 1).into())
    }

    fn asset_path(&self, asset: Asset) -> Option<String> {
        self.template.assets.get(&asset.to_bits()).cloned()
    }
}

struct Writer<'a> {
    labels: &'a Labels<'a>,
    out: Vec<u8>,
}

impl Writer<'_> {
    fn raw(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    fn value(&mut self, before: &str, value: impl Serialize) {
        self.raw(before);
        serde_json::to_writer(&mut self.out, &value).expect("every key is text");
    }

    fn lines(&mut self, count: usize, line: fn(&mut Self, usize)) {
        for index in 0..count {
            self.raw("\n    ");
            line(self, index);
            self.raw(if index + 1 < count { "," } else { "\n  " });
        }
    }

    fn resource(&mut self, index: usize) {
        let packed = &self.labels.template.packed;
        let (of, value) = &packed.resources[index];
        let shape = &packed.shapes[*of as usize];
        self.value("", shape.name());
        self.value(": ", shape.as_json(value, self.labels));
    }

    fn entity(&mut self, index: usize) {
        let Labels { template, labels, is_id } = self.labels;
        let values = template.row(index).map(|(of, value)| (&template.packed.shapes[of], value));
        let name = values.clone().find(|(shape, _)| is_name(shape)).map(|(_, value)| name_in(value));
        let id = is_id[index].then(|| labels.get(index));
        let parent =
            values.clone().find(|(shape, _)| shape.name() == "Parent").map(|(_, link)| labels.get(referent(link)));
        self.raw("{");
        for (key, text) in [("\"name\":", name), ("\"id\":", id), ("\"parent\":", parent)] {
            if let Some(text) = text {
                self.value(key, text);
                self.raw(",");
            }
        }
        self.raw("\"components\":{");
        for (at, (shape, value)) in values.filter(|(shape, _)| !is_name(shape) && shape.name() != "Parent").enumerate()
        {
            self.value(if at == 0 { "" } else { "," }, shape.name());
            self.value(":", shape.as_json(value, self.labels));
        }
        self.raw("}}");
    }
}
