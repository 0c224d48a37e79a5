//! Reads `#[caffeine(…)]` and doc comments.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Expr, ExprLit, Lit, LitStr, Meta, Result};

#[derive(Default)]
pub(crate) struct Attributes {
    pub(crate) name: Option<String>,
    pub(crate) view: bool,
    /// Empty unless it is asked for.
    pub(crate) doc: String,
    pub(crate) renamed_from: Vec<String>,
}

impl Attributes {
    /// `may_view` is for the types that can be views.
    pub(crate) fn parse(attributes: &[Attribute], with_doc: bool, may_view: bool) -> Result<Self> {
        let mut parsed = Self::default();
        let mut doc = Vec::new();
        for attribute in attributes {
            if attribute.path().is_ident("caffeine") {
                attribute.parse_nested_meta(|meta| {
                    let text = || Ok::<_, syn::Error>(meta.value()?.parse::<LitStr>()?.value());
                    if meta.path.is_ident("renamed_from") {
                        parsed.renamed_from.push(text()?);
                    } else if meta.path.is_ident("name") {
                        parsed.name = Some(text()?);
                    } else if meta.path.is_ident("view") && may_view {
                        (parsed.name, parsed.view) = (Some(text()?), true);
                    } else {
                        return Err(meta.error("expected `name`, `renamed_from` or, on a type, `view`"));
                    }
                    Ok(())
                })?;
            } else if let Meta::NameValue(pair) = &attribute.meta
                && pair.path.is_ident("doc")
                && with_doc
                && let Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) = &pair.value
            {
                doc.push(line.value().trim().to_owned());
            }
        }
        parsed.doc = doc.join("\n");
        Ok(parsed)
    }

    /// Has an earlier name also count in the spelling that the schema had for it.
    pub(crate) fn respell_earlier_names(&mut self, respell: fn(&str) -> String) {
        let respelt: Vec<_> = self.renamed_from.iter().map(|name| respell(name)).collect();
        for name in respelt {
            if !self.renamed_from.contains(&name) {
                self.renamed_from.push(name);
            }
        }
    }

    /// An expression for the earlier names.
    pub(crate) fn renamed_from(&self) -> TokenStream {
        let names = &self.renamed_from;
        quote!(::std::vec![#(#names.into()),*])
    }
}
