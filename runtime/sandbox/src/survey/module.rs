//! The limits on core modules.

use super::function;
use super::quota::{CONSTANT_BYTES, CodeLimits, LINKS, MODULES, PARAMETERS, RESULTS, TYPES};
use crate::backtrace::function_name;
use crate::error::LoadError;
use crate::lines::LineTable;
use std::ops::Range;
use wasmparser::{
    ConstExpr, DataKind, Element, ElementItems, ElementKind, KnownCustom, Name, NameSectionReader, Payload, TableInit,
    TypeRef,
};

/// Over all the modules of a component.
#[derive(Default)]
pub(super) struct Totals {
    modules: u64,
    types: u64,
    links: u64,
    functions: u64,
    code_bytes: u64,
    tangle: u64,
    tables: u64,
    memories: u64,
}

impl Totals {
    /// This waits for the end of a module, so that a single function that is to blame is named instead.
    pub(super) fn check(&self, limits: CodeLimits) -> Result<(), LoadError> {
        limits.total_tangle().check(self.tangle)
    }
}

/// A code section's range in the file, and the bytes of its [`LineTable`].
type LineSection<'a> = (Range<usize>, &'a [u8]);

#[derive(Default)]
pub(super) struct Module<'a> {
    next_function: u32,
    initializers: u64,
    /// The first function that passes a limit, and how. It is reported at the end, because names come after the code.
    refused: Option<(u32, String)>,
    names: Option<NameSectionReader<'a>>,
    code: Range<usize>,
    lines: Option<&'a [u8]>,
}

impl<'a> Module<'a> {
    pub(super) fn new(totals: &mut Totals) -> Result<Self, LoadError> {
        MODULES.charge(&mut totals.modules, 1_u32).map(|()| Self::default())
    }

    pub(super) fn read(
        &mut self,
        payload: Payload<'a>,
        limits: CodeLimits,
        totals: &mut Totals,
    ) -> Result<(), LoadError> {
        match payload {
            Payload::TypeSection(types) => {
                TYPES.charge(&mut totals.types, types.count())?;
                for signature in types.into_iter_err_on_gc_types() {
                    let signature = signature?;
                    PARAMETERS.check(signature.params().len() as u64)?;
                    RESULTS.check(signature.results().len() as u64)?;
                }
            }
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    LINKS.charge(&mut totals.links, 1_u32)?;
                    self.next_function += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::ExportSection(exports) => LINKS.charge(&mut totals.links, exports.count())?,
            Payload::FunctionSection(all) => limits.functions().charge(&mut totals.functions, all.count())?,
            Payload::MemorySection(memories) => limits.memories().charge(&mut totals.memories, memories.count())?,
            Payload::TableSection(tables) => {
                limits.tables().charge(&mut totals.tables, tables.count())?;
                for table in tables {
                    if let TableInit::Expr(value) = table?.init {
                        check_constant(&value)?;
                    }
                }
            }
            Payload::GlobalSection(globals) => {
                limits.initializers().charge(&mut self.initializers, globals.count())?;
                globals.into_iter().try_for_each(|global| check_constant(&global?.init_expr))?;
            }
            Payload::ElementSection(segments) => {
                limits.initializers().charge(&mut self.initializers, segments.count())?;
                segments.into_iter().try_for_each(|segment| self.read_element(segment?, limits))?;
            }
            Payload::DataSection(segments) => {
                limits.initializers().charge(&mut self.initializers, segments.count())?;
                for segment in segments {
                    if let DataKind::Active { offset_expr, .. } = segment?.kind {
                        check_constant(&offset_expr)?;
                    }
                }
            }
            Payload::CodeSectionStart { range, .. } => {
                limits.code_bytes().charge(&mut totals.code_bytes, range.len() as u64)?;
                self.code = range;
            }
            Payload::CodeSectionEntry(body) if self.refused.is_none() => {
                self.refused =
                    function::excess(&body, limits, &mut totals.tangle)?.map(|excess| (self.next_function, excess));
                self.next_function += 1;
            }
            Payload::CustomSection(section) if section.name() == LineTable::SECTION => {
                self.lines = Some(section.data());
            }
            Payload::CustomSection(section) => {
                if let KnownCustom::Name(names) = section.as_known() {
                    self.names = Some(names);
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn finish(&self) -> Result<Option<LineSection<'a>>, LoadError> {
        if let Some((index, excess)) = &self.refused {
            let name = self.name_of(*index).map_or(index.to_string(), |name| format!("`{}`", function_name(name)));
            return Err(LoadError::TooLarge(format!("its function {name} has {excess}")));
        }
        Ok(self.lines.map(|lines| (self.code.clone(), lines)))
    }

    fn read_element(&mut self, segment: Element<'_>, limits: CodeLimits) -> Result<(), LoadError> {
        if let ElementKind::Active { offset_expr, .. } = &segment.kind {
            check_constant(offset_expr)?;
        }
        match segment.items {
            ElementItems::Functions(items) => limits.initializers().charge(&mut self.initializers, items.count()),
            ElementItems::Expressions(_, items) => {
                limits.initializers().charge(&mut self.initializers, items.count())?;
                items.into_iter().try_for_each(|item| check_constant(&item?))
            }
        }
    }

    fn name_of(&self, function: u32) -> Option<&'a str> {
        let mut subsections = self.names.clone()?.map_while(Result::ok);
        let names = subsections.find_map(|part| if let Name::Function(names) = part { Some(names) } else { None })?;
        names.into_iter().map_while(Result::ok).find(|naming| naming.index == function).map(|naming| naming.name)
    }
}

fn check_constant(expression: &ConstExpr<'_>) -> Result<(), LoadError> {
    CONSTANT_BYTES.check(expression.get_binary_reader().bytes_remaining() as u64)
}
