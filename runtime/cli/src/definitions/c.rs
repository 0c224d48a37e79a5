use caffeine::tools::Defined;
use caffeine_schema::Schema;

/// Where [`for_engine`]'s text lies in the checkout.
pub(super) const ENGINE_FILE: &str = "guest-sdk/c/caffeine/engine_types.h";

pub(super) fn for_engine(_types: &[Schema]) -> String {
    String::new()
}

pub(super) fn for_package(_defined: &Defined, _engine: &[Schema]) -> String {
    String::new()
}
