//! The pages of the WIT's interfaces.

use super::page::{Page, Places};
use std::collections::BTreeSet;
use wit_parser::{Docs, Function, Interface, PackageId, Resolve, Type, TypeDefKind, TypeId, TypeOwner, World};

/// Who calls an interface's functions.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Imports,
    Exports,
}

impl Side {
    pub(super) fn file(self) -> &'static str {
        if self == Self::Imports { "imports.md" } else { "exports.md" }
    }
}

/// The world `guest` of a package.
pub(super) struct Wit<'a> {
    resolve: &'a Resolve,
    world: &'a World,
    /// With its version.
    pub(super) package: String,
}

fn doc(docs: &Docs) -> &str {
    docs.contents.as_deref().unwrap_or_default()
}

fn name_of(interface: &Interface) -> &str {
    interface.name.as_deref().expect("the world's interfaces have names")
}

impl<'a> Wit<'a> {
    pub(super) fn new(resolve: &'a Resolve, package: PackageId) -> Self {
        let package = &resolve.packages[package];
        let wit = Self { resolve, world: &resolve.worlds[package.worlds["guest"]], package: package.name.to_string() };
        let count = wit.interfaces(Side::Imports).len() + wit.interfaces(Side::Exports).len();
        assert_eq!(count, package.interfaces.len(), "an interface is not in the world, and would have no page");
        wit
    }

    /// By name.
    fn interfaces(&self, side: Side) -> Vec<&'a Interface> {
        let items = if side == Side::Imports { &self.world.imports } else { &self.world.exports };
        let interface = |item| match item {
            &wit_parser::WorldItem::Interface { id, .. } => &self.resolve.interfaces[id],
            _ => panic!("only interfaces have pages, and this is {item:?}"),
        };
        let mut interfaces: Vec<_> = items.values().map(interface).collect();
        interfaces.sort_by_key(|interface| name_of(interface));
        interfaces
    }

    /// The type that one stands for, if it is there by `use`.
    fn original(&self, id: TypeId) -> TypeId {
        let types = &self.resolve.types;
        match types[id].kind {
            TypeDefKind::Type(Type::Id(other)) if types[other].name == types[id].name => self.original(other),
            _ => id,
        }
    }

    /// The types that an interface defines, each with its name.
    fn own_types(&self, interface: &'a Interface) -> impl Iterator<Item = (&'a String, TypeId)> {
        interface.types.iter().map(|(name, &id)| (name, id)).filter(|&(_, id)| self.original(id) == id)
    }

    /// The names of an interface's types, and then of its functions.
    fn members(&self, interface: &'a Interface) -> impl Iterator<Item = &'a String> {
        self.own_types(interface).map(|(name, _)| name).chain(interface.functions.keys())
    }

    pub(super) fn places(&self) -> Places {
        let mut places = Places::new();
        for side in [Side::Imports, Side::Exports] {
            for interface in self.interfaces(side) {
                let name = name_of(interface);
                places.insert(name.into(), side.file());
                places.extend(self.members(interface).map(|member| (format!("{name}.{member}"), side.file())));
            }
        }
        places
    }

    /// Adds a table of the interfaces.
    pub(super) fn list(&self, side: Side, page: &mut Page<'_>) {
        let row = |interface: &&Interface| [page.link(name_of(interface)), page.summary(doc(&interface.docs))];
        let rows: Vec<_> = self.interfaces(side).iter().map(row).collect();
        page.table(["Interface", "About"], &rows);
    }

    /// Adds what holds for every call.
    pub(super) fn describe_world(&self, page: &mut Page<'_>) {
        page.heading(2, &format!("world {}", self.world.name));
        page.describe(doc(&self.world.docs));
    }

    /// Adds a section for each interface.
    pub(super) fn write(&self, side: Side, page: &mut Page<'_>) {
        for interface in self.interfaces(side) {
            let full = |member: &str| format!("{}.{member}", name_of(interface));
            page.heading(2, name_of(interface));
            page.describe(doc(&interface.docs));
            let members: Vec<_> = self.members(interface).map(|member| page.link_as(member, &full(member))).collect();
            page.add(&members.join(", "));
            for (name, id) in self.own_types(interface) {
                page.heading(3, &full(name));
                self.write_type(name, id, page);
            }
            for function in interface.functions.values() {
                page.heading(3, &full(&function.name));
                self.write_function(function, page);
            }
        }
    }

    fn write_function(&self, function: &Function, page: &mut Page<'_>) {
        let mut named = BTreeSet::new();
        let parameters = function.params.iter().map(|it| format!("{}: {}", it.name, self.spell(it.ty, &mut named)));
        let parameters = Vec::from_iter(parameters).join(", ");
        let result = function.result.map(|it| format!(" -> {}", self.spell(it, &mut named))).unwrap_or_default();
        let signature = format!("{}: func({parameters}){result};", function.name);
        declare(page, &signature, &function.docs);
        list_types(page, named);
    }

    fn write_type(&self, name: &str, id: TypeId, page: &mut Page<'_>) {
        let (definition, mut named) = (&self.resolve.types[id], BTreeSet::new());
        let mut spell = |it| self.spell(it, &mut named);
        // Each member has its name, what follows that in the source, and its doc comment.
        let (keyword, title, members): (_, _, Vec<_>) = match &definition.kind {
            TypeDefKind::Record(it) => {
                let fields = it.fields.iter().map(|it| (&it.name, format!(": {}", spell(it.ty)), &it.docs));
                ("record", "Field", fields.collect())
            }
            TypeDefKind::Variant(it) => {
                let mut payload = |of: Option<Type>| of.map(|of| format!("({})", spell(of))).unwrap_or_default();
                ("variant", "Case", it.cases.iter().map(|it| (&it.name, payload(it.ty), &it.docs)).collect())
            }
            TypeDefKind::Enum(it) => {
                ("enum", "Case", it.cases.iter().map(|it| (&it.name, String::new(), &it.docs)).collect())
            }
            TypeDefKind::Flags(it) => {
                ("flags", "Flag", it.flags.iter().map(|it| (&it.name, String::new(), &it.docs)).collect())
            }
            other => {
                declare(page, &format!("type {name} = {};", self.spell_out(other, &mut named)), &definition.docs);
                return list_types(page, named);
            }
        };
        let inside = Vec::from_iter(members.iter().map(|(name, rest, _)| format!("{name}{rest}"))).join(", ");
        declare(page, &format!("{keyword} {name} {{ {inside} }}"), &definition.docs);
        let rows = members.iter().map(|(name, _, docs)| [format!("`{name}`"), page.member(name, doc(docs))]);
        let rows: Vec<_> = rows.filter(|[_, about]| !about.is_empty()).collect();
        page.table([title, "About"], &rows);
        list_types(page, named);
    }

    /// A type as WIT writes it. `named` gets the full names of those in it that have a heading.
    fn spell(&self, of: Type, named: &mut BTreeSet<String>) -> String {
        let Type::Id(id) = of else { return format!("{of:?}").to_lowercase() };
        let definition = &self.resolve.types[self.original(id)];
        let (Some(name), TypeOwner::Interface(owner)) = (&definition.name, definition.owner) else {
            return self.spell_out(&definition.kind, named);
        };
        named.insert(format!("{}.{name}", name_of(&self.resolve.interfaces[owner])));
        name.clone()
    }

    fn spell_out(&self, kind: &TypeDefKind, named: &mut BTreeSet<String>) -> String {
        let mut spell = |it: &Type| self.spell(*it, named);
        match kind {
            TypeDefKind::Type(of) => spell(of),
            TypeDefKind::List(of) => format!("list<{}>", spell(of)),
            TypeDefKind::Option(of) => format!("option<{}>", spell(of)),
            TypeDefKind::Tuple(it) => format!("tuple<{}>", Vec::from_iter(it.types.iter().map(spell)).join(", ")),
            TypeDefKind::Result(it) => match (it.ok.as_ref().map(&mut spell), it.err.as_ref().map(&mut spell)) {
                (None, None) => "result".into(),
                (Some(ok), None) => format!("result<{ok}>"),
                (ok, Some(error)) => format!("result<{}, {error}>", ok.as_deref().unwrap_or("_")),
            },
            other => panic!("the reference cannot yet write {other:?}"),
        }
    }
}

fn declare(page: &mut Page<'_>, source: &str, docs: &Docs) {
    page.add(&format!("```wit\n{source}\n```"));
    page.describe(doc(docs));
}

fn list_types(page: &mut Page<'_>, named: BTreeSet<String>) {
    let links = named.iter().map(|name| page.link_as(name.rsplit('.').next().unwrap_or(name), name));
    let links = Vec::from_iter(links).join(", ");
    if !links.is_empty() {
        page.add(&format!("Types: {links}"));
    }
}
