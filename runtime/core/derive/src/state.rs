//! `#[state]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Fields};

pub(crate) fn expand(item: &DeriveInput) -> TokenStream {
    let has_named_fields = matches!(&item.data, Data::Struct(data) if matches!(data.fields, Fields::Named(_)));
    let defaults = has_named_fields.then(|| quote!(#[serde(default)]));
    quote! {
        #[derive(::caffeine_sdk::__private::serde::Serialize, ::caffeine_sdk::__private::serde::Deserialize)]
        #[serde(crate = "::caffeine_sdk::__private::serde")]
        #defaults
        #item
    }
}
