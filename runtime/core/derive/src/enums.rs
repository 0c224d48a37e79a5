//! `#[derive(Enum)]`.

use crate::{User, attributes::Attributes};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Error, Fields, Result, ext::IdentExt};

pub(crate) fn expand(input: &DeriveInput, user: User) -> Result<TokenStream> {
    let Data::Enum(data) = &input.data else {
        return Err(Error::new_spanned(&input.ident, "`Enum` is for enums; derive `Record` for a struct"));
    };
    let (mut cases, mut names) = (Vec::new(), Vec::new());
    for variant in &data.variants {
        if !matches!(variant.fields, Fields::Unit) || variant.discriminant.is_some() {
            return Err(Error::new_spanned(variant, "a case is only a name: it has no data and no number"));
        }
        let mut attributes = Attributes::parse(&variant.attrs, user.keeps_docs(input), false)?;
        attributes.respell_earlier_names(snake_case);
        let (renamed_from, doc) = (attributes.renamed_from(), &attributes.doc);
        let name = attributes.name.clone().unwrap_or_else(|| snake_case(&variant.ident.unraw().to_string()));
        cases.push(quote!(#user::Case { name: #name.into(), renamed_from: #renamed_from, doc: #doc.into() }));
        names.push(name);
    }
    let (ident, variants) = (&input.ident, data.variants.iter().map(|variant| &variant.ident));
    let Attributes { name, doc, .. } = Attributes::parse(&input.attrs, user.keeps_docs(input), false)?;
    let title = name.unwrap_or_else(|| ident.to_string());
    Ok(quote! {
        const _: () = ::std::assert!(
            ::std::mem::size_of::<#ident>() == 1,
            "an enum field is one byte: give it `#[repr(u8)]` and at most 256 cases"
        );
        // SAFETY: it is one byte, and its cases count up from 0.
        unsafe impl #user::FieldType for #ident {
            fn kind() -> #user::Kind {
                // A scene or the engine may make a case that the code never does, so none is dead.
                let _ = [#(Self::#variants),*];
                let cases = ::std::vec![#(#cases),*];
                #user::Kind::Enum(#user::Cases { cases, title: #title.into(), doc: #doc.into() })
            }
            fn to_json(&self) -> #user::Value {
                [#(#names),*][*self as usize].into()
            }
        }
    })
}

pub(crate) fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut after_lower = false;
    for letter in name.chars() {
        if letter.is_uppercase() && after_lower {
            snake.push('_');
        }
        after_lower = letter.is_lowercase();
        snake.extend(letter.to_lowercase());
    }
    snake
}
