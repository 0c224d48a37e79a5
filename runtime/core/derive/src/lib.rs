//! Derives that give a Rust type its schema.
//!
//! This crate is internal. Each derive comes three times, because the code that it writes must name the crate that
//! its user depends on: `caffeine-schema`, `caffeine` or `caffeine-sdk`. Those re-export theirs under the plain name.
#![forbid(unsafe_code)]

mod attributes;
mod enums;
mod state;
mod structs;

use proc_macro::TokenStream;
use quote::{ToTokens, quote};
use syn::{DeriveInput, Error, parse_macro_input};

/// Who uses the derive.
#[derive(Clone, Copy, PartialEq)]
enum User {
    Runtime,
    Embedder,
    Guest,
}

impl User {
    /// A guest ships the docs of the types that it defines as `pub`, for the authors of mods.
    fn keeps_docs(self, input: &DeriveInput) -> bool {
        let is_view = attributes::Attributes::parse(&input.attrs, false, true).is_ok_and(|it| it.view);
        self != Self::Guest || (matches!(input.vis, syn::Visibility::Public(_)) && !is_view)
    }
}

impl ToTokens for User {
    /// The path of `caffeine-schema`, as this user reaches it.
    fn to_tokens(&self, tokens: &mut proc_macro2::TokenStream) {
        tokens.extend(match self {
            Self::Runtime => quote!(::caffeine_schema),
            Self::Embedder => quote!(::caffeine::__schema),
            Self::Guest => quote!(::caffeine_sdk::__private::schema),
        });
    }
}

macro_rules! derives {
    ($doc:literal, $expand:expr, $($function:ident: $name:ident for $user:ident),*) => {$(
        #[doc = $doc]
        ///
        /// `#[caffeine(renamed_from = "old")]` on a type, field or case keeps its data through a rename. On a type,
        /// `#[caffeine(name = "Name")]` sets its public name, and `#[caffeine(view = "package.Name")]` makes it a
        /// view of some or all of the fields of a type that someone else defines.
        #[proc_macro_derive($name, attributes(caffeine))]
        pub fn $function(input: TokenStream) -> TokenStream {
            let input = parse_macro_input!(input as DeriveInput);
            $expand(&input, User::$user).unwrap_or_else(Error::into_compile_error).into()
        }
    )*};
}

derives!(
    "Makes a `Copy + Default` struct a component.",
    |input, user| structs::data(input, user, "Component"),
    component: Component for Runtime,
    embedder_component: EmbedderComponent for Embedder,
    guest_component: GuestComponent for Guest
);
derives!(
    "Makes a `Copy + Default` struct a resource.",
    |input, user| structs::data(input, user, "Resource"),
    resource: Resource for Runtime,
    embedder_resource: EmbedderResource for Embedder,
    guest_resource: GuestResource for Guest
);
derives!(
    "Makes a `Copy + Default` struct an event.",
    |input, user| structs::data(input, user, "Event"),
    event: Event for Runtime,
    embedder_event: EmbedderEvent for Embedder,
    guest_event: GuestEvent for Guest
);
derives!(
    "Lets a `Copy + Default` struct be a field.",
    structs::record,
    record: Record for Runtime,
    embedder_record: EmbedderRecord for Embedder,
    guest_record: GuestRecord for Guest
);
derives!(
    "Lets a `Copy` enum whose cases carry no data be a field. Scenes write its cases in snake_case.",
    enums::expand,
    enumeration: Enum for Runtime,
    embedder_enumeration: EmbedderEnum for Embedder,
    guest_enumeration: GuestEnum for Guest
);

/// Lets a struct or enum be private state, or part of it.
///
/// A struct needs `Default`: a field that the saved state lacks takes its default, and one that is gone is dropped.
/// `#[serde(alias = "old")]` keeps a field through a rename, as does `renamed_from` on a type that has a schema too.
#[proc_macro_attribute]
pub fn state(_arguments: TokenStream, item: TokenStream) -> TokenStream {
    state::state(parse_macro_input!(item as DeriveInput)).into()
}

/// Lets a struct or enum be read from a data file, or be part of private state.
///
/// A field that the file lacks is an error, unless it is an `Option` or has `#[serde(default)]`. Cases are written in
/// snake_case, and colours and assets as in a scene.
#[proc_macro_attribute]
pub fn data(_arguments: TokenStream, item: TokenStream) -> TokenStream {
    state::data(parse_macro_input!(item as DeriveInput)).into()
}
