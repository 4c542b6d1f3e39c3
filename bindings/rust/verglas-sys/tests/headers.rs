//! Translates the C headers, and checks that `src/declarations.rs` is the result. It knows only the C that
//! they use, and panics at anything else. `VERGLAS_BLESS=1` rewrites the file.

use std::{env, fs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn read(path: &str) -> String {
    fs::read_to_string(format!("{ROOT}/{path}")).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// Drops each stretch of text from `open` to `close`.
fn without(mut text: &str, open: &str, close: &str) -> String {
    let mut kept = String::new();
    while let Some((before, rest)) = text.split_once(open) {
        kept += before;
        text = rest.split_once(close).expect(close).1;
    }
    kept + text
}

/// The declarations of a header, each on one line and without its semicolon.
fn declarations(header: &str) -> Vec<String> {
    let code = without(&without(header, "/*", "*/"), "#ifdef __cplusplus", "#endif");
    let words: Vec<_> =
        code.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).collect();
    let mut depth = 0;
    let ends = |letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        letter == ';' && depth == 0
    };
    items(words.join(" ").split(ends)).map(String::from).collect()
}

fn items<'a>(parts: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    parts.map(str::trim).filter(|part| !part.is_empty())
}

fn rust_type(c: &str) -> String {
    if let Some(target) = c.strip_suffix('*') {
        return match target.strip_prefix("const ") {
            Some(constant) if !target.ends_with('*') => format!("*const {}", rust_type(constant)),
            _ => format!("*mut {}", rust_type(target)),
        };
    }
    match c {
        "void" | "char" => format!("c_{c}"),
        "uint8_t" | "uint16_t" | "uint32_t" | "uint64_t" | "int32_t" | "int64_t" => {
            format!("{}{}", &c[..1], c.trim_matches(|letter: char| !letter.is_ascii_digit()))
        }
        _ if c.starts_with("verglas_") && !c.contains(' ') => c.into(),
        _ => panic!("unknown type: {c}"),
    }
}

/// A member or a parameter.
fn variable(c: &str) -> String {
    let (kind, name) = c.rsplit_once(' ').expect(c);
    match name.split_once('[') {
        Some((name, length)) => format!("{name}: [{}; {length}", rust_type(kind)),
        None if name == "type" => format!("r#type: {}", rust_type(kind)),
        None => format!("{name}: {}", rust_type(kind)),
    }
}

fn structure(name: &str, members: &str) -> String {
    let default = if members.contains("[128]") { "" } else { ", Default" };
    let members: String =
        items(members.split(';')).map(|member| format!("    pub {},\n", variable(member))).collect();
    format!("#[repr(C)]\n#[derive(Clone, Copy, Debug{default})]\npub struct {name} {{\n{members}}}\n")
}

fn signature(result: &str, parameters: &str) -> String {
    let result = if result == "void" { String::new() } else { format!(" -> {}", rust_type(result)) };
    let parameters: Vec<_> =
        items(parameters.split(',')).filter(|&one| one != "void").map(variable).collect();
    format!("({}){result}", parameters.join(", "))
}

fn function(head: &str, parameters: &str) -> String {
    let (result, name) = head.rsplit_once(' ').expect(head);
    format!("    pub fn {name}{};\n", signature(result, parameters))
}

/// `rest` is "*name)(parameters".
fn callback(result: &str, rest: &str) -> String {
    let (name, parameters) = rest.trim_start_matches('*').split_once(")(").expect(rest);
    format!("\npub type {name} = Option<unsafe extern \"C\" fn{}>;\n", signature(result.trim(), parameters))
}

fn definition(c: &str) -> String {
    if let Some(constants) = c.strip_prefix("enum {") {
        let constant = |one: &str| format!("pub const {};\n", one.replacen(" = ", ": u32 = ", 1));
        return items(constants.trim_end_matches('}').split(',')).map(constant).collect();
    }
    let (meaning, name) = c.strip_prefix("typedef ").and_then(|rest| rest.rsplit_once(' ')).expect(c);
    match (meaning.strip_prefix("struct "), meaning.split_once('{')) {
        (Some(_), Some((_, members))) => structure(name, members.trim_end_matches('}')),
        (Some(pointer), None) => {
            let opaque = pointer.strip_suffix('*').expect(c);
            format!("#[repr(C)]\npub struct {opaque}([u8; 0]);\npub type {name} = *mut {opaque};\n")
        }
        _ => format!("pub type {name} = {};\n", rust_type(meaning)),
    }
}

fn translation() -> String {
    let mut rust = String::from(
        "// Generated from the C headers by tests/headers.rs.\n\nuse core::ffi::{c_char, c_void};\n",
    );
    for line in read("cpp/include/verglas.h").lines() {
        let Some(path) = line.strip_prefix("#include ") else { continue };
        let path = path.trim_matches('"');
        rust += &format!("\n// {path}\n");
        let mut functions = String::new();
        for c in declarations(&read(&format!("cpp/include/{path}"))) {
            match c.strip_suffix(')').and_then(|call| call.split_once('(')) {
                Some((head, parameters)) => match head.strip_prefix("typedef ") {
                    Some(result) => rust += &callback(result, parameters),
                    None => functions += &function(head, parameters),
                },
                None => rust += &format!("\n{}", definition(&c)),
            }
        }
        rust += &format!("\nunsafe extern \"C\" {{\n{functions}}}\n");
    }
    rust
}

#[test]
fn declarations_match_the_headers() {
    let expected = translation();
    if env::var_os("VERGLAS_BLESS").is_some() {
        fs::write(format!("{ROOT}/src/declarations.rs"), &expected).unwrap();
    }
    let found = read("src/declarations.rs");
    let difference = found.lines().zip(expected.lines()).find(|(a, b)| a != b);
    assert!(found == expected, "src/declarations.rs is stale at {difference:?}: run with VERGLAS_BLESS=1");
}

#[test]
fn features_match_the_catalogue() {
    let catalogue = read("cpp/cmake/catalogue.cmake");
    let entries =
        catalogue.lines().filter_map(|line| line.strip_prefix("verglas_")?.split(['(', ' ']).nth(1));
    let manifest = read("Cargo.toml");
    let mut features: Vec<_> = manifest.lines().filter_map(|line| line.strip_suffix(" = []")).collect();
    let mut expected: Vec<_> = entries.chain(["cuda"]).collect();
    features.sort_unstable();
    expected.sort_unstable();
    assert_eq!(features, expected);
}

#[test]
fn version_matches_the_project() {
    assert!(read("cpp/CMakeLists.txt").contains(concat!("verglas VERSION ", env!("CARGO_PKG_VERSION"), " ")));
}
