//! Makes the hashes of strings, and so the order of sets, the same wherever the interpreter is made.
//!
//! CPython takes the seed from its environment, and `componentize-py` passes on none. It does link every extension module that
//! it finds, and runs their constructors before Python starts. This is one that only sets the variable.

use wasm_encoder::{
    CodeSection, ConstExpr, CustomSection, DataSection, EntityType, ExportKind, ExportSection, Function,
    FunctionSection, GlobalType, ImportSection, MemoryType, Module, TypeSection, ValType::I32,
};

/// By its ending it is an extension module.
pub(super) const FILE: &str = "hash_seed.cpython-314-wasm32-wasi.so";

const NAME: &[u8] = b"PYTHONHASHSEED\0";
const VALUE: &[u8] = b"0\0";

pub(super) fn library() -> Vec<u8> {
    let data = [NAME, VALUE].concat();
    // One subsection of four bytes: the size and alignment of its memory, and of its table.
    let needs = CustomSection { name: "dylink.0".into(), data: vec![1, 4, data.len() as u8, 0, 0, 0].into() };

    let mut types = TypeSection::new();
    types.ty().function([I32; 3], [I32]);
    types.ty().function([], []);
    let memory = MemoryType { minimum: 1, maximum: None, memory64: false, shared: false, page_size_log2: None };
    let mut imports = ImportSection::new();
    imports.import("env", "memory", memory).import("env", "setenv", EntityType::Function(0));
    imports.import("env", "__memory_base", GlobalType { val_type: I32, mutable: false, shared: false });

    let mut constructor = Function::new([]);
    let mut code = constructor.instructions();
    code.global_get(0).global_get(0).i32_const(NAME.len() as i32).i32_add().i32_const(1).call(0).drop().end();

    let mut module = Module::new();
    module.section(&needs).section(&types).section(&imports).section(FunctionSection::new().function(1));
    module.section(ExportSection::new().export("__wasm_call_ctors", ExportKind::Func, 1));
    module.section(CodeSection::new().function(&constructor));
    module.section(DataSection::new().active(0, &ConstExpr::global_get(0), data));
    module.finish()
}
