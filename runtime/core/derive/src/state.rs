//! `#[state]` and `#[data]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Fields};

pub(crate) fn state(item: &DeriveInput) -> TokenStream {
    let has_named_fields = matches!(&item.data, Data::Struct(data) if matches!(data.fields, Fields::Named(_)));
    with_serde(item, has_named_fields.then(|| quote!(#[serde(default)])))
}

pub(crate) fn data(item: &DeriveInput) -> TokenStream {
    with_serde(item, matches!(item.data, Data::Enum(_)).then(|| quote!(#[serde(rename_all = "snake_case")])))
}

fn with_serde(item: &DeriveInput, options: Option<TokenStream>) -> TokenStream {
    quote! {
        #[derive(::caffeine_sdk::__private::serde::Serialize, ::caffeine_sdk::__private::serde::Deserialize)]
        #[serde(crate = "::caffeine_sdk::__private::serde")]
        #options
        #item
    }
}
