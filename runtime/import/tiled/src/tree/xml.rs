//! XML, read without recursion and without a document's own entities.

use std::fmt::Display;

use caffeine_diagnostics::excerpt;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Element, Items, Mistake, Read};

pub(super) fn parse(text: &str) -> Read<Element> {
    let (mut reader, mut items, mut open) = (Reader::from_str(text), Items::default(), Vec::<Element>::new());
    reader.config_mut().expand_empty_elements = true;
    loop {
        let offset = reader.buffer_position() as usize;
        match (reader.read_event().map_err(|error| broken(offset, error))?, open.last_mut()) {
            (Event::Start(cell), Some(data)) if cell.name().0 == "tile" && matches!(&*data.tag, "data" | "chunk") => {
                let gid = cell.attributes().with_checks(false).flatten().find(|it| it.key.0 == "gid");
                data.text.extend([gid.as_ref().map_or("0", |gid| &gid.value), ","]);
                reader.read_to_end(cell.name()).map_err(|error| broken(offset, error))?;
            }
            (Event::Start(start), _) => open.push(element(&start, offset, open.len(), &mut items)?),
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (Some(done), Some(parent)) => parent.children.push(done),
                (done, _) => return done.ok_or_else(|| broken(offset, "it closes nothing")),
            },
            (Event::Text(text), Some(parent)) => parent.text += &text.xml10_content(),
            (Event::CData(text), Some(parent)) => parent.text += &text.xml10_content(),
            (Event::GeneralRef(name), Some(parent)) => {
                let named = || resolve_predefined_entity(&name)?.chars().next();
                let found = name.resolve_char_ref().ok().flatten().or_else(named);
                parent.text.push(found.ok_or_else(|| broken(offset, format!("`&{};` is unknown", &*name)))?);
            }
            (Event::Eof, Some(last)) => return Err(last.mistake(format!("`<{}>` is never closed", excerpt(&last.tag)))),
            (Event::Eof, None) => return Err(broken(offset, "it has no element")),
            _ => {}
        }
    }
}

fn element(start: &BytesStart<'_>, offset: usize, depth: usize, items: &mut Items) -> Read<Element> {
    let mut element = items.open(start.name().0, offset, depth)?;
    for attribute in start.attributes() {
        let attribute = attribute.map_err(|error| broken(offset, error))?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| broken(offset, error))?;
        items.set(&mut element, attribute.key.0, value.into_owned())?;
    }
    Ok(element)
}

fn broken(offset: usize, cause: impl Display) -> Mistake {
    let cause = cause.to_string();
    let start = caffeine_diagnostics::printable(&cause[..cause.floor_char_boundary(200)]);
    Mistake::Here(offset, format!("the XML is broken: {start}"))
}
