//! `chs test`: the `test` blocks of scripts, each run from a fresh game, and counted.

use std::path::PathBuf;

use super::Console;
use crate::base::{Error, ErrorKind, Result, file, text};
use crate::eval::Interpreter;

/// Fails with status 1 if a test does, if a script cannot be run, or if there is no test at all.
pub fn run(console: &mut Console, fresh: &Interpreter, paths: &[PathBuf]) -> Result<()> {
    let (mut passed, mut failed) = (0, 0);
    for path in paths {
        let (verdicts, rest) = match file::read(path) {
            Ok(script) => fresh.clone().test(script, console),
            Err(unreadable) => (Vec::new(), Err(unreadable)),
        };
        let rest = match rest {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) if matches!(error.kind(), ErrorKind::Quit(_)) => {
                Some(Error::new("`quit` ended the script, and any later tests did not run"))
            }
            rest => rest.err(),
        };
        let rest = rest.map(|error| (path.display().to_string(), Err(error)));
        for (name, verdict) in verdicts.into_iter().chain(rest) {
            let (word, count) =
                if verdict.is_ok() { ("ok  ", &mut passed) } else { ("FAIL", &mut failed) };
            *count += 1;
            console.line(&format!("{word} {}", text::one_line(&name)))?;
            if let Err(error) = verdict {
                console.line(error.render(console.colors).trim_end())?;
            }
        }
    }
    console.line(&format!("{passed} passed, {failed} failed"))?;
    match (passed, failed) {
        (0, 0) => {
            Err(Error::new("there is no test to run")
                .hint("write one as `test \"name\" { assert … }`"))
        }
        (_, 0) => Ok(()),
        _ => Err(Error::quit(1)),
    }
}
