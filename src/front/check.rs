//! `chs check`: every fault of scripts, boards and collections, with nothing run or changed.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Console;
use crate::base::{Error, ErrorKind, Result, Span, file, text};
use crate::eval::Interpreter;
use crate::event::Frontend;
use crate::game::Record;
use crate::notation::board::TextBoard;
use crate::stream::Collection;
use crate::stream::ordered;

/// On the games of one file.
const MOST_REMARKS: usize = 100;

/// Lists the faults on standard output, and gives how many there were.
pub fn run(console: &mut Console, interpreter: &Interpreter, paths: &[PathBuf]) -> Result<usize> {
    let mut count = 0;
    for path in paths {
        let games = Collection::new(vec![path.clone()]);
        let notices = games.notices.clone();
        let faults = faults(console, interpreter, path, games)
            .unwrap_or_else(|error| Box::new([error].into_iter()));
        for fault in faults {
            if fault.kind() == ErrorKind::Interrupted {
                return Err(fault);
            }
            console.line(fault.render(console.colors).trim_end())?;
            count += 1;
        }
        notices.take().iter().for_each(|notice| console.note(notice));
    }
    if count > 0 {
        console.note(&format!("{} found", text::plural(count, "fault")));
    }
    Ok(count)
}

fn faults(
    console: &mut Console,
    interpreter: &Interpreter,
    path: &Path,
    mut games: Collection,
) -> Result<Box<dyn Iterator<Item = Error>>> {
    if file::is_script(path) {
        let script = file::read(path)?;
        script.notice().inspect(|notice| console.note(notice));
        return Ok(Box::new(interpreter.check(script).into_iter()));
    }
    if let Some(source) = games.text_board()?.map(Arc::new) {
        let read = TextBoard::parse(source.text()).and_then(|board| board.position(None));
        return Ok(Box::new(
            read.err().map(|fault| fault.at(Span::default()).within(&source)).into_iter(),
        ));
    }
    console.follow(&games.progress);
    let notices = games.notices.clone();
    let check = |record: Result<Arc<Record>>| record?.text()?.check();
    let checked = ordered::map(games, interpreter.session().settings.threads(), check)?;
    let mut remarks = 0;
    Ok(Box::new(checked.filter_map(move |checked| {
        let remark = match checked {
            Ok(remark) => remark?,
            Err(fault) => return Some(fault),
        };
        remarks += 1;
        match remarks.cmp(&MOST_REMARKS) {
            Ordering::Less => notices.add(remark),
            Ordering::Equal => notices.add(format!("{remark}; any more such are not listed")),
            Ordering::Greater => {}
        }
        None
    })))
}
