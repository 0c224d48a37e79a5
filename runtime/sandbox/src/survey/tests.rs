use super::*;
use crate::Sandbox;
use caffeine_package::ModLimits;

const SMALL: CodeLimits = CodeLimits {
    component_bytes: 1 << 20,
    function_bytes: 1024,
    functions: 10,
    code_bytes: 4096,
    memories: 8,
    tables: 64,
    instances: 64,
    compile: None,
};

fn module(fields: &str) -> Vec<u8> {
    component(&format!("(core module {fields})"))
}

fn component(fields: &str) -> Vec<u8> {
    wat::parse_str(format!("(component {fields})")).unwrap()
}

fn refusal(bytes: &[u8], limits: CodeLimits) -> String {
    survey(bytes, limits).err().map(|error| error.to_string()).unwrap_or_default()
}

/// `make(most)` passes, and one more is refused in these words.
#[track_caller]
fn assert_limit(limits: CodeLimits, most: usize, words: &str, make: impl Fn(usize) -> Vec<u8>) {
    assert_eq!(refusal(&make(most), limits), "");
    let refusal = refusal(&make(most + 1), limits);
    assert!(refusal.contains(words), "expected {words:?} in {refusal:?}");
}

#[test]
fn a_function_that_is_too_large_is_named() {
    let words = "its function `game::think` has 1025 bytes of code, and the limit is 1024; \
                 a game raises that with `function_kb` under `[limits]`";
    assert_limit(SMALL, 1022, words, |count| {
        module(&format!("(import \"a\" \"b\" (func)) (func) (func $_ZN4game5thinkE {}) (func)", "nop ".repeat(count)))
    });
    assert_limit(SMALL, 1022, "its function 1 has", |count| module(&format!("(func) (func {})", "nop ".repeat(count))));
}

#[test]
fn locals_branches_and_loops_are_limited() {
    let function = |locals, code: String| module(&format!("(func (local {}) {code})", "i32 ".repeat(locals)));
    assert_limit(SMALL, 10_000, "10001 locals", |count| function(count, String::new()));
    assert_limit(SMALL, 16, "locals times branches", |count| function(896, "(block)".repeat(count)));
    assert_limit(SMALL, 64, "65 branches", |count| function(0, format!("i32.const 0 br_table {}", "0 ".repeat(count))));
    assert_limit(CodeLimits::default(), 8192, "bytes times branches", |count| {
        function(0, "(block)".repeat(count) + &"nop ".repeat((1 << 19) - 2 - 3 * count))
    });
    assert_limit(CodeLimits::default(), 32, "33 loops inside", |depth| {
        function(0, ("loop block ".repeat(depth) + &"end end ".repeat(depth)).repeat(2))
    });
}

#[test]
fn totals_run_over_all_modules() {
    let modules = |count, fields: &str| component(&format!("(core module {fields})").repeat(count));
    let defaults = CodeLimits::default();
    assert_limit(SMALL, 5, "`functions`", |count| modules(count, "(func) (func)"));
    assert_limit(SMALL, 4, "`code_mb`", |count| modules(count, &format!("(func {})", "nop ".repeat(1000))));
    let tangled = format!("(func (local {}) {})", "i32 ".repeat(512), "(block)".repeat(16));
    assert_limit(SMALL, 2, "24576 locals times branches", |count| modules(count, &tangled));
    assert_limit(defaults, 64, "65 modules", |count| modules(count, ""));
    assert_limit(defaults, 8, "9 memories", |count| modules(count, "(memory 0)"));
    assert_limit(defaults, 32, "66 tables", |count| modules(count, &"(table 0 funcref)".repeat(2)));
    assert_limit(defaults, 8, "function types", |count| modules(count, &"(type (func))".repeat(1024)));
    assert_limit(defaults, 8, "imports and exports", |count| modules(count, &"(import \"\" \"\" (func))".repeat(8192)));
}

#[test]
fn a_mod_is_held_to_its_own_settings() {
    let set = ModLimits { memories: 2, tables: 3, instances: 4, functions: 5, component_mb: 1, ..ModLimits::default() };
    let check =
        |key, most, make: &dyn Fn(usize) -> Vec<u8>| assert_limit(set.into(), most, &ModLimits::cure(key), make);
    check("memories", 2, &|count| module(&"(memory 0)".repeat(count)));
    check("tables", 3, &|count| module(&"(table 0 funcref)".repeat(count)));
    check("instances", 4, &|count| {
        component(&format!("(core module) {}", "(core instance (instantiate 0))".repeat(count)))
    });
    check("functions", 5, &|count| module(&"(func)".repeat(count)));
    check("component_mb", 1, &|count| module(&format!("(data \"{}\")", "x".repeat(count * 1_000_000))));
}

#[test]
fn signatures_and_initializers_are_limited() {
    let signature = |side, count| module(&format!("(type (func ({side} {})))", "i32 ".repeat(count)));
    assert_limit(SMALL, 128, "129 parameters", |count| signature("param", count));
    assert_limit(SMALL, 16, "17 results", |count| signature("result", count));
    for field in ["(global i32 (i32.const 0))", "(data \"\")", "(elem func)"] {
        assert_limit(SMALL, 128, "129 globals, segments and table entries", |count| module(&field.repeat(count)));
    }
    assert_limit(SMALL, 127, "table entries", |count| module(&format!("(func) (elem func {})", "0 ".repeat(count))));
    assert_limit(SMALL, 9, "constant expression", |count| {
        module(&format!("(global i32 i32.const 0 {})", "i32.const 1 i32.add ".repeat(count)))
    });
}

#[test]
fn instantiations_count_as_often_as_they_happen() {
    let doubled = |depth, innermost: &str| {
        let wrap = |inner, _| format!("(component {inner}) (instance (instantiate 0)) (instance (instantiate 0))");
        component(&(0..depth).fold(innermost.to_owned(), wrap))
    };
    assert_limit(SMALL, 6, "instances of modules", |depth| {
        doubled(depth, "(core module) (core instance (instantiate 0))")
    });
    let dropper = "(type (resource (rep i32))) (core func (canon resource.drop 0))";
    assert_limit(SMALL, 11, "lifted and lowered", |depth| doubled(depth, dropper));
    assert!(refusal(&doubled(40, ""), SMALL).contains("wiring"));
    assert_limit(SMALL, 63, "65 components", |count| component(&"(component)".repeat(count)));
    for fields in [
        "(component $a) (component (alias outer 1 $a (component)))",
        "(component (import \"a\" (component)))",
        "(component) (export \"a\" (component 0))",
    ] {
        assert!(matches!(survey(&component(fields), SMALL), Err(LoadError::PassesComponent)), "{fields}");
    }
}

#[test]
fn a_cached_component_is_held_to_the_limits_too() {
    let cache = tempfile::tempdir().unwrap();
    let sandbox = Sandbox::new(Some(cache.path().into())).unwrap();
    let (bytes, entries) = (module(&"(func)".repeat(11)), || std::fs::read_dir(cache.path()).unwrap().count());
    assert!(matches!(sandbox.compile(&bytes, SMALL), Err(LoadError::TooLarge(_))));
    assert_eq!(entries(), 0);
    assert!(matches!(sandbox.compile(&bytes, CodeLimits::default()), Err(LoadError::NotAGuest)));
    assert_eq!(entries(), 1);
    assert!(matches!(sandbox.compile(&bytes, SMALL), Err(LoadError::TooLarge(_))));
}

#[test]
fn a_damaged_component_never_panics() {
    let whole = component(
        "(component (core module (import \"a\" \"b\" (func)) (memory 1) (table 1 funcref) (global i32 (i32.const 1))
            (func $named (local i32 i64) (block (loop (br_table 0 1 (local.get 0)))))
            (elem (i32.const 0) func 1) (data (i32.const 0) \"x\") (@custom \"caffeine:lines@1\" \"{}\")))
         (instance (instantiate 0)) (core module) (core instance (instantiate 0))",
    );
    let mut random = fastrand::Rng::with_seed(9);
    let accepted = (0..20_000).filter(|_| {
        let mut bytes = whole.clone();
        for _ in 0..random.usize(1..4) {
            bytes[random.usize(..whole.len())] = random.u8(..);
        }
        bytes.truncate(random.usize(..whole.len() * 8));
        survey(&bytes, CodeLimits { function_bytes: random.u64(8..64), ..SMALL }).is_ok()
    });
    assert!((1..20_000).contains(&accepted.count()));
}
