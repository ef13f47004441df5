//! The code keeps to the order of imports that docs/architecture.md gives.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::sync::LazyLock;

use regex::Regex;

use crate::docs::files;
use crate::harness::project;

#[test]
fn each_module_uses_only_those_above_it() {
    let page = fs::read_to_string(project("docs/architecture.md")).unwrap();
    let table = page.split("\n## ").next().unwrap().lines();
    let order = Vec::from_iter(table.filter_map(|row| row.strip_prefix("| `")?.split('`').next()));
    let place = |module: &str| order.iter().position(|own| *own == module);
    let mut imports = 0;
    for path in files("src").iter().filter(|path| path.extension().is_some_and(|kind| kind == "rs"))
    {
        let module = path.iter().nth(1).unwrap().to_str().unwrap().trim_end_matches(".rs");
        if ["lib", "main", "internals"].contains(&module) {
            continue;
        }
        let own = place(module).unwrap_or_else(|| panic!("`{module}` is not in the table"));
        for import in fs::read_to_string(project("").join(path)).unwrap().split("crate::").skip(1) {
            let used = import.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            assert!(place(used).is_some_and(|used| used <= own), "{path:?} uses `crate::{used}`");
            imports += 1;
        }
    }
    assert!(imports > order.len());
}

/// A module or an item, from the crate's root.
type ModulePath = Vec<String>;
type Imports = BTreeMap<ModulePath, BTreeSet<ModulePath>>;

/// Each path that `pattern` finds in the code, with any `{…}` after it spread out.
fn paths(pattern: &Regex, code: &str) -> Vec<ModulePath> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\w+|::|\S").unwrap());
    let mut found = Vec::new();
    for start in pattern.captures_iter(code).map(|found| found.get(1).unwrap().start()) {
        let (mut path, mut open, mut goes_on) = (Vec::new(), Vec::new(), true);
        for token in TOKEN.find_iter(&code[start..]).map(|token| token.as_str()) {
            let is_word = token.starts_with(|c: char| c.is_alphabetic() || c == '_');
            match token {
                "::" => {}
                "{" if goes_on => open.push(path.len()),
                _ if is_word && goes_on => path.push(token.to_owned()),
                "," | "}" if !open.is_empty() => {
                    found.push(path.clone());
                    path.truncate(if token == "," {
                        open[open.len() - 1]
                    } else {
                        open.pop().unwrap()
                    });
                }
                _ if open.is_empty() => break,
                _ => {}
            }
            goes_on = ["::", "{", ","].contains(&token);
        }
        found.push(path);
    }
    found
}

/// For each file or folder, those beside it that it imports from, be that through their `mod.rs`.
fn imports_among_siblings() -> Imports {
    let [import, export] = [r"[^:]\b((?:crate|super)::)", r"(?m)^(?:pub\S* )?use (\w+::)"]
        .map(|pattern| Regex::new(pattern).unwrap());
    let mut modules = BTreeMap::<ModulePath, String>::new();
    for path in files("src").iter().filter(|path| path.extension().is_some_and(|it| it == "rs")) {
        let stem = path.with_extension("");
        let names = stem.iter().skip(1).map(|name| name.to_str().unwrap().to_owned());
        let text = fs::read_to_string(project("").join(path)).unwrap();
        let text = if stem.to_string_lossy().ends_with("tests") { "" } else { &text };
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code = Vec::from_iter(code.filter(|line| !line.trim_start().starts_with("//")));
        modules.insert(names.filter(|name| name != "mod").collect(), code.join("\n"));
    }
    let mut homes = BTreeMap::new();
    for (folder, code) in &modules {
        for path in paths(&export, code) {
            let inside = |name: Option<&String>| [folder, &[name.unwrap().clone()][..]].concat();
            let home = inside(path.iter().find(|name| *name != "self"));
            if modules.contains_key(&home) {
                homes.insert(inside(path.last()), home);
            }
        }
    }
    homes.extend(modules.keys().map(|module| (module.clone(), module.clone())));
    let mut imports = Imports::new();
    for (module, code) in &modules {
        for written in paths(&import, code) {
            let ups = written.iter().take_while(|name| *name == "super").count();
            let base = if ups == 0 { &[] } else { &module[..module.len().saturating_sub(ups)] };
            let path = [base, &written[ups.max(1)..]].concat();
            let shared = module.iter().zip(&path).take_while(|(a, b)| a == b).count();
            if let Some(own) = module.get(..=shared)
                && let Some(other) = path.get(..=shared).and_then(|item| homes.get(item))
                && own != other
            {
                imports.entry(own.to_vec()).or_default().insert(other.clone());
            }
        }
    }
    imports
}

#[test]
fn no_files_of_a_folder_import_one_another_in_a_circle() {
    let mut imports = imports_among_siblings();
    let path = |names: [&str; 2]| Vec::from(names.map(String::from));
    assert!(imports[&path(["game", "pgn"])].contains(&path(["game", "tree"])));
    // A value holds lists and maps, and they hold values.
    imports.retain(|own, _| !own.join("/").starts_with("runtime/value/"));
    // What imports nothing that is left, or is imported by nothing, is in no circle.
    let is_end = |imports: &Imports, own: &ModulePath| {
        !imports[own].iter().any(|other| imports.contains_key(other))
            || !imports.values().any(|others| others.contains(own))
    };
    while let Some(end) = imports.keys().find(|own| is_end(&imports, own)).cloned() {
        imports.remove(&end);
    }
    let left = imports.iter().map(|(own, others)| {
        let others = others.iter().filter(|other| imports.contains_key(*other));
        let others = Vec::from_iter(others.map(|other| other[other.len() - 1].as_str()));
        format!("{} -> {}\n", own.join("/"), others.join(", "))
    });
    assert!(
        imports.is_empty(),
        "these are in a circle, or between two:\n{}",
        String::from_iter(left)
    );
}

#[test]
fn a_types_name_means_one_thing() {
    // The checked tree and the code have the names of the syntax that they stand for, and each
    // grammar has its own kind of result.
    let is_mirror =
        |path: &str| ["syntax/ast.rs", "check/tree.rs"].iter().any(|it| path.ends_with(it));
    let definition = Regex::new(r"(?m)^(?:pub\S* )?(?:struct|enum|trait|type) (\w+)").unwrap();
    let mut homes = BTreeMap::<String, Vec<String>>::new();
    for path in files("src").iter().filter(|path| path.extension().is_some_and(|it| it == "rs")) {
        let (code, path) = (
            fs::read_to_string(project("").join(path)).unwrap(),
            path.to_string_lossy().replace('\\', "/"),
        );
        for found in
            definition.captures_iter(&code).filter(|it| !is_mirror(&path) && &it[1] != "Parsed")
        {
            homes.entry(found[1].to_owned()).or_default().push(path.clone());
        }
    }
    assert_eq!(homes["Position"], ["src/chess/position.rs"]);
    homes.retain(|_, paths| paths.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}
