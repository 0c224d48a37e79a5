//! `#[state]` and `#[data]`.

use crate::{attributes::Attributes, enums::snake_case};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Data, DeriveInput, Fields, Ident, MetaList, ext::IdentExt, parse_quote};

pub(crate) fn state(item: DeriveInput) -> TokenStream {
    let has_named_fields = matches!(&item.data, Data::Struct(data) if matches!(data.fields, Fields::Named(_)));
    with_serde(item, has_named_fields.then(|| quote!(#[serde(default)])))
}

pub(crate) fn data(item: DeriveInput) -> TokenStream {
    with_serde(item, None)
}

/// Whether the author has told serde what to call something.
fn is_renamed(attributes: &[Attribute]) -> bool {
    let renames = |list: &MetaList| list.tokens.clone().into_iter().any(|it| it.to_string().starts_with("rename"));
    attributes.iter().any(|it| it.path().is_ident("serde") && it.meta.require_list().is_ok_and(renames))
}

/// Has serde know a field or a case by the names that a schema does. `case` is the name of one that is to be respelt.
fn name_as_in_schema(attributes: &mut Vec<Attribute>, case: Option<&Ident>) {
    // A mistake in them is for the derive to tell of.
    let mut parsed = Attributes::parse(attributes, false, false).unwrap_or_default();
    parsed.respell_earlier_names(snake_case);
    let name = parsed.name.or_else(|| Some(snake_case(&case?.unraw().to_string()))).filter(|_| !is_renamed(attributes));
    attributes.extend(name.map(|name| parse_quote!(#[serde(rename = #name)])));
    attributes.extend(parsed.renamed_from.iter().map(|old| parse_quote!(#[serde(alias = #old)])));
}

fn with_serde(mut item: DeriveInput, options: Option<TokenStream>) -> TokenStream {
    let respells = !is_renamed(&item.attrs);
    match &mut item.data {
        Data::Struct(data) => data.fields.iter_mut().for_each(|field| name_as_in_schema(&mut field.attrs, None)),
        Data::Enum(data) => {
            data.variants.iter_mut().for_each(|it| name_as_in_schema(&mut it.attrs, respells.then_some(&it.ident)));
        }
        Data::Union(_) => {}
    }
    quote! {
        #[derive(::caffeine_sdk::__private::serde::Serialize, ::caffeine_sdk::__private::serde::Deserialize)]
        #[serde(crate = "::caffeine_sdk::__private::serde")]
        #options
        #item
    }
}
