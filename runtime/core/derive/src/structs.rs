//! The derives for structs.

use crate::{User, attributes::Attributes};
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::{Data, DeriveInput, Error, Result, ext::IdentExt, spanned::Spanned};

/// A struct that can be a field.
pub(crate) fn record(input: &DeriveInput, user: User) -> Result<TokenStream> {
    let ident = &input.ident;
    let Data::Struct(data) = &input.data else {
        return Err(Error::new_spanned(ident, "expected a struct; an enum derives `Enum` and goes in a field"));
    };
    if !input.generics.params.is_empty() {
        return Err(Error::new_spanned(&input.generics, "a type with a schema cannot be generic"));
    }
    let (mut fields, mut entries) = (Vec::new(), Vec::new());
    for (index, (field, member)) in data.fields.iter().zip(data.fields.members()).enumerate() {
        let attributes = Attributes::parse(&field.attrs, user.keeps_docs(input), false)?;
        let name = attributes.name.clone().unwrap_or_else(|| match &field.ident {
            Some(ident) => ident.unraw().to_string(),
            None if data.fields.len() == 1 => "value".into(),
            None => format!("_{index}"),
        });
        let (ty, doc, renamed_from) = (&field.ty, &attributes.doc, attributes.renamed_from());
        let field_type = quote_spanned!(ty.span()=> <#ty as #user::FieldType>);
        fields.push(quote!(#user::Field {
            name: #name.into(),
            kind: #field_type::kind(),
            offset: ::std::mem::offset_of!(Self, #member),
            default: #field_type::to_json(&default.#member),
            renamed_from: #renamed_from,
            doc: #doc.into(),
        }));
        entries.push(quote!((#name, #field_type::to_json(&self.#member))));
    }
    let (title, doc) = (ident.to_string(), Attributes::parse(&input.attrs, user.keeps_docs(input), true)?.doc);
    let count = entries.len();
    Ok(quote! {
        // SAFETY: the layout lists every field at its real offset, and each is a `FieldType`.
        unsafe impl #user::FieldType for #ident {
            fn kind() -> #user::Kind {
                #[allow(unused_variables)]
                let default = <Self as ::std::default::Default>::default();
                #user::Kind::Record(#user::Layout {
                    size: ::std::mem::size_of::<Self>(),
                    fields: ::std::vec![#(#fields),*],
                    title: #title.into(),
                    doc: #doc.into(),
                })
            }
            fn to_json(&self) -> #user::Value {
                let entries: [(&str, #user::Value); #count] = [#(#entries),*];
                entries.into_iter().collect()
            }
        }
    })
}

/// A component, resource or event, by the name of its role.
pub(crate) fn data(input: &DeriveInput, user: User, role: &str) -> Result<TokenStream> {
    let record = record(input, user)?;
    let (ident, role) = (&input.ident, format_ident!("{role}"));
    let attributes = Attributes::parse(&input.attrs, user.keeps_docs(input), true)?;
    let (view, renamed_from) = (attributes.view, attributes.renamed_from());
    let name = attributes.name.unwrap_or_else(|| ident.unraw().to_string());
    let declare = (user == User::Guest).then(
        || quote!(::caffeine_sdk::__private::inventory::submit!(::caffeine_sdk::__private::Declared::of::<#ident>());),
    );
    Ok(quote! {
        #record
        // SAFETY: the layout is that of `kind`, and no other type can name the slot.
        unsafe impl #user::Data for #ident {
            fn schema() -> #user::Schema {
                let #user::Kind::Record(layout) = <Self as #user::FieldType>::kind() else { ::std::unreachable!() };
                #user::Schema {
                    name: #name.into(),
                    role: #user::Role::#role,
                    view: #view,
                    renamed_from: #renamed_from,
                    layout,
                }
            }
            #[inline]
            fn slot() -> &'static #user::Slot {
                static SLOT: #user::Slot = #user::Slot::new();
                &SLOT
            }
        }
        impl #user::#role for #ident {}
        #declare
    })
}
