//! The code keeps to the order of imports that docs/architecture.md gives.

use std::fs;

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
