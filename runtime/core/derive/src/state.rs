//! `#[state]` and `#[data]`.

use crate::{attributes::Attributes, enums::snake_case};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Fields, parse_quote};

pub(crate) fn state(item: DeriveInput) -> TokenStream {
    let has_named_fields = matches!(&item.data, Data::Struct(data) if matches!(data.fields, Fields::Named(_)));
    with_serde(item, has_named_fields.then(|| quote!(#[serde(default)])))
}

pub(crate) fn data(item: DeriveInput) -> TokenStream {
    let options = matches!(item.data, Data::Enum(_)).then(|| quote!(#[serde(rename_all = "snake_case")]));
    with_serde(item, options)
}

fn with_serde(mut item: DeriveInput, options: Option<TokenStream>) -> TokenStream {
    let parts: Vec<_> = match &mut item.data {
        Data::Struct(data) => data.fields.iter_mut().map(|field| &mut field.attrs).collect(),
        Data::Enum(data) => data.variants.iter_mut().map(|case| &mut case.attrs).collect(),
        Data::Union(_) => Vec::new(),
    };
    for attributes in parts {
        // A mistake in them is for the derive to tell of.
        let mut parsed = Attributes::parse(attributes, false, false).unwrap_or_default();
        parsed.respell_earlier_names(snake_case);
        attributes.extend(parsed.renamed_from.iter().map(|old| parse_quote!(#[serde(alias = #old)])));
    }
    quote! {
        #[derive(::caffeine_sdk::__private::serde::Serialize, ::caffeine_sdk::__private::serde::Deserialize)]
        #[serde(crate = "::caffeine_sdk::__private::serde")]
        #options
        #item
    }
}
