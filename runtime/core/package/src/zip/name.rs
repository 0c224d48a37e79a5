//! The names of entries, as the programs that make zips write them.

use std::borrow::Cow;

use rawzip::ZipFileHeaderRecord;
use rawzip::extra_fields::ExtraFieldId;

use super::refusal::Flaw;

/// The upper half of the format's first character set, which Windows still writes.
const CODE_PAGE_437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

/// The flag for UTF-8 is not asked: many programs leave it off, and other text is all but never valid UTF-8.
pub(super) fn decode<'a>(record: &'a ZipFileHeaderRecord<'_>) -> Cow<'a, str> {
    let raw = record.file_path().as_bytes();
    let unicode = record.extra_fields().find_map(|field| match field {
        // A version, the checksum of the name that it translates, and that name in UTF-8.
        (ExtraFieldId::INFO_ZIP_UNICODE_PATH, [1, rest @ ..]) => {
            rest.strip_prefix(&crc32fast::hash(raw).to_le_bytes()).filter(|name| !name.is_empty())
        }
        _ => None,
    });
    let old = |&byte: &u8| match byte.checked_sub(128) {
        Some(upper) => CODE_PAGE_437.chars().nth(upper.into()).unwrap_or(char::REPLACEMENT_CHARACTER),
        None => byte.into(),
    };
    str::from_utf8(unicode.unwrap_or(raw)).map_or_else(|_| raw.iter().map(old).collect(), Cow::Borrowed)
}

/// The folders and then the last name. Nothing for the top itself.
pub(super) fn parts(name: &str) -> Result<Vec<&str>, Flaw> {
    // A lone `/` is only how some programs record the top.
    if matches!(name.as_bytes(), [b'/' | b'\\', _, ..] | [b'A'..=b'Z' | b'a'..=b'z', b':', ..]) {
        return Err(Flaw::Absolute);
    }
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    if parts.contains(&"..") { Err(Flaw::Climbs) } else { Ok(parts) }
}
