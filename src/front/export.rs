//! `chs export`: a lesson as a page, a PGN file or an animation.

use std::io::Read;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::Args;

use super::{Console, slides};
use crate::base::file::{Overwrite, Stamp};
use crate::base::{Error, Result, bail, file, limit, text};
use crate::draw;
use crate::eval::Interpreter;
use crate::lesson::{Handout, Recorder, pgn};

/// More would be too small to read.
const MOST_PER_PAGE: i64 = 20;

#[derive(Args)]
pub struct Export {
    /// A lesson script, or a PGN, FEN or board file
    file: PathBuf,
    /// The file to write: .html, .pgn or .gif
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Print the page with N diagrams on each sheet
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MOST_PER_PAGE))]
    per_page: Option<u8>,
    /// Leave out the solutions of quizzes and the answers to questions
    #[arg(long)]
    no_solutions: bool,
    /// Replace OUT even if it is no page or animation that chs made
    #[arg(long)]
    force: bool,
}

enum Medium {
    Page,
    Pgn,
    Gif,
}

impl Export {
    pub fn run(&self, interpreter: &mut Interpreter, console: &mut Console) -> Result<()> {
        let medium = self.medium()?;
        self.may_overwrite(&medium)?;
        let mut deck =
            slides::read(&self.file, Recorder::guarding_answers(), interpreter, console)?;
        if self.no_solutions {
            for words in deck.withhold_reveals() {
                let start = text::quoted(&text::abridged(&text::one_line(&words), 50));
                console.note(&format!("left out with the solutions: {start}"));
            }
        }
        let has_solutions = !self.no_solutions;
        // Asked again, for the script may have saved a file of that name.
        let may = self.may_overwrite(&medium)?;
        let is_abridged = matches!(medium, Medium::Gif)
            && deck.frames(has_solutions).nth(limit::FRAMES).is_some();
        file::write_over(&self.output, may, |out| match medium {
            Medium::Page => {
                let handout =
                    Handout { per_page: self.per_page.and_then(NonZero::new), has_solutions };
                handout.write(&deck, &self.file, out)
            }
            Medium::Pgn => pgn::write(&deck, has_solutions, out),
            Medium::Gif if is_abridged => {
                draw::write_gif(deck.stills(has_solutions), deck.look, out)
            }
            Medium::Gif => draw::write_gif(deck.frames(has_solutions), deck.look, out),
        })?;
        if is_abridged {
            console.note(&format!(
                "a GIF holds at most {} pictures, so this has only the last of each game or slide",
                limit::FRAMES
            ));
        }
        Ok(())
    }

    /// Without `--force`, only what bears the mark of chs. PGN has none, and invites additions.
    fn may_overwrite(&self, medium: &Medium) -> Result<Overwrite> {
        let path = &self.output;
        if self.force {
            return Ok(Overwrite::Anything);
        }
        let Some(stamp) = Stamp::of(path) else { return Ok(Overwrite::Nothing) };
        let head = file::read_all(file::open(path)?.take(1024), path)?;
        let has = |mark: &[u8]| memchr::memmem::find(&head, mark).is_some();
        let doubt = match medium {
            Medium::Page if has(br#"<meta name="generator" content="chs">"#) => None,
            Medium::Gif if has(b"Made by chs") => None,
            Medium::Pgn => Some("may hold games of your own"),
            _ => Some("chs did not export it"),
        };
        doubt.map_or(Ok(Overwrite::Only(stamp)), |doubt| {
            Err(Error::new(format!("{} already exists, and {doubt}", path.display()))
                .hint("`--force` replaces it"))
        })
    }

    /// What to write, if it may be written.
    fn medium(&self) -> Result<Medium> {
        let (path, name): (&Path, _) = (&self.output, self.output.display());
        if file::is_same(&self.file, path) {
            return Err(Error::new(format!("{name} is the lesson itself"))
                .hint("export under another name"));
        }
        let medium = match file::extension(path).as_str() {
            "html" | "htm" => return Ok(Medium::Page),
            "pgn" => Medium::Pgn,
            "gif" => Medium::Gif,
            other => {
                let hint = match other {
                    "pdf" => "export to .html, and print that to PDF from a browser",
                    "svg" | "png" => "in a script, `save` writes a picture of one position",
                    _ => "end the name in .html, .pgn or .gif",
                };
                return Err(Error::new(format!("`chs export` cannot write {name}")).hint(hint));
            }
        };
        if self.per_page.is_some() {
            bail!("`--per-page` is for printing an .html page, and {name} is none");
        }
        Ok(medium)
    }
}
