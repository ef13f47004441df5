//! Tests of chs as its users meet it.

#[cfg(unix)]
mod architecture;
#[cfg(unix)]
mod browser;
mod classic;
#[cfg(unix)]
mod command_line;
#[cfg(unix)]
mod docs;
mod draw;
#[cfg(unix)]
mod drill;
mod editing;
#[cfg(unix)]
mod engine;
mod export;
mod export_pgn;
mod files;
#[cfg(unix)]
mod grade;
#[cfg(target_os = "linux")]
mod growth;
mod harness;
#[cfg(unix)]
mod index;
mod judge;
mod language;
mod lesson;
#[cfg(unix)]
mod live;
#[cfg(unix)]
mod lsp;
mod man;
#[cfg(unix)]
mod pictures;
#[cfg(unix)]
mod present;
#[cfg(unix)]
mod prompt;
mod reach;
#[cfg(unix)]
mod reference;
#[cfg(unix)]
mod released;
#[cfg(unix)]
mod terminal;
