//! The slides of a live lesson as pages that scroll by, each redrawn in place as it is worked
//! through with typed lines.

use colored::Colorize;
use crossterm::cursor::{MoveToColumn, MoveUp};
use crossterm::terminal::{Clear, ClearType};

use crate::base::{ColorMode, Error, Result, interrupt};
use crate::draw::painted_width;
use crate::event::Frontend;
use crate::front::column::parts;
use crate::front::slideshow::{Link, SlideFrame, Slideshow, Style};
use crate::front::{Console, tty};
use crate::game::FlatTree;
use crate::lesson::Slide;
use crate::quiz::Attempt;

pub const GO_ON: &str = "Press Enter to go on. ";
/// Under a page come the keys, the prompt, and the line that Enter opens.
const ROWS_BELOW: usize = 3;

/// Rows just above the cursor, which can be taken back while the window stays as it is.
#[derive(Default)]
pub struct Written {
    pub rows: usize,
    window: (usize, usize),
}

impl Written {
    pub fn add(&mut self, text: &str) {
        if self.rows == 0 {
            self.window = tty::size();
        }
        let rows = |line| painted_width(line).div_ceil(self.window.0).max(1);
        self.rows += text.split('\n').map(rows).sum::<usize>();
    }

    pub fn is_erasable(&self) -> bool {
        let is_in_reach = self.window == tty::size() && self.rows < self.window.1;
        self.rows == 0 || is_in_reach && !ColorMode::is_terminal_dumb()
    }

    pub fn erase(&mut self, console: &mut Console) -> Result<()> {
        let is_erasable = self.is_erasable();
        match std::mem::take(&mut self.rows) as u16 {
            rows @ 1.. if is_erasable => {
                console.prompt(&format!("{}\r{}", MoveUp(rows), Clear(ClearType::FromCursorDown)))
            }
            _ => Ok(()),
        }
    }

    /// Reads a line, and counts the rows that it took.
    pub fn read_line(&mut self, prompt: &str, console: &mut Console) -> Result<Option<String>> {
        let is_shown = !console.has_pasted_lines();
        let typed = console.read_line(prompt)?;
        if is_shown {
            self.add(&format!("{prompt}{} ", typed.as_deref().unwrap_or_default()));
        }
        Ok(typed)
    }
}

#[derive(Default)]
pub struct Pages {
    pub show: Slideshow,
    /// The page just above the cursor, and its rows.
    shown: Option<SlideFrame>,
    written: Written,
}

impl Pages {
    /// Adds a slide, and returns when there is nothing more to do on it. Its last picture is left
    /// up without a wait, since nothing may follow.
    pub fn add(&mut self, slide: Slide, console: &mut Console) -> Result<()> {
        self.show.slides.push(slide);
        self.show.open(self.show.slides.len() - 1)?;
        let is_tedious = |tree: &FlatTree| {
            let is_silent = tree.nodes.iter().all(|own| own.comment.is_empty() && own.depth == 0);
            is_silent && tree.nodes.len() > 1 + FlatTree::RECENT
        };
        if self.show.visit.tree.as_ref().is_some_and(is_tedious) {
            self.show.run_out();
        }
        self.draw(console)?;
        while !self.show.is_at_end() {
            self.step(console)?;
        }
        Ok(())
    }

    /// Waits for the learner to go past the last page, which stays on the screen, and says
    /// whether it did. An answered question with no picture is too small to scroll away unread.
    pub fn finish_page(&mut self, console: &mut Console) -> Result<bool> {
        if self.shown.is_none() {
            return Ok(false);
        }
        let waits = self.show.pictured().is_some() || self.show.visit.attempt.is_none();
        while waits && !self.show.visit.is_over {
            self.step(console)?;
        }
        let is_spaced = self.shown.take().is_some_and(|own| own.lines.ends_with(&[String::new()]));
        self.close();
        if is_spaced { Ok(waits) } else { console.line("").map(|()| waits) }
    }

    pub fn close(&mut self) {
        (self.shown, self.written) = (None, Written::default());
    }

    /// Something else has been written under the page, which can no longer be redrawn in place.
    pub fn lose_place(&mut self) {
        self.written = Written::default();
    }

    fn draw(&mut self, console: &mut Console) -> Result<()> {
        let (columns, rows) = tty::size();
        // Where each step is written out anew, the smallest board is best.
        let rows = if ColorMode::is_terminal_dumb() { rows.min(20) } else { rows };
        let size = (columns, rows.saturating_sub(ROWS_BELOW));
        let frame = SlideFrame::of(&mut self.show, size, Style::Inline, console);
        if let Some(old) = self.shown.as_ref().filter(|_| self.written.is_erasable())
            && let Some((image, (column, row))) = old.image()
            && let Some(height @ 1..) = self.written.rows.checked_sub(row)
        {
            let (up, right) = (MoveUp(height as u16), MoveToColumn(column as u16));
            console.prompt(&format!("\x1b7{up}{right}{}\x1b8", image.removal()))?;
        }
        self.written.erase(console)?;
        console.block(&frame.lines, frame.image())?;
        frame.lines.iter().for_each(|line| self.written.add(line));
        self.shown = Some(frame);
        Ok(())
    }

    /// Reads one line and acts on it.
    fn step(&mut self, console: &mut Console) -> Result<()> {
        let (keys, prompt) = self.invitation();
        let keys = parts(&keys, tty::size().0 - 1).next().unwrap_or_default();
        let mut below = Written::default();
        console.line(&console.colors.paint(keys, |keys| keys.dimmed()))?;
        below.add(keys);
        let typed = below.read_line(prompt, console)?;
        below.erase(console)?;
        self.obey(typed.as_deref().map(str::trim))?;
        if self.show.visit.is_over {
            return Ok(());
        }
        while let Some(beat) = self.show.beat().filter(|_| !ColorMode::is_terminal_dumb()) {
            self.draw(console)?;
            tty::nap(beat);
            interrupt::check()?;
            self.show.visit.replay.pop_front();
        }
        self.show.visit.replay.clear();
        self.draw(console)
    }

    fn is_asking(&self) -> bool {
        self.show.is_asking() && self.show.visit.unseen == 0
    }

    /// What else may be typed, and the prompt.
    fn invitation(&self) -> (String, &'static str) {
        let (show, is_asking) = (&self.show, self.is_asking());
        let can_go_back = show.number > 0 || show.visit.node > 0;
        let words = [
            (is_asking && show.is_quiz(), "hint"),
            (is_asking, "give up"),
            (show.next_node().is_some(), "skip"),
            (can_go_back, "back"),
            (show.board().is_some(), "flip"),
            (true, "quit"),
        ];
        let words: Vec<_> = words.into_iter().filter(|own| own.0).map(|own| own.1).collect();
        let (lead, prompt) = match (is_asking, show.is_quiz()) {
            (true, true) => ("Type a move, or", "move> "),
            (true, false) => ("Type your answer, or", "answer> "),
            (false, _) => ("You can also type", GO_ON),
        };
        (format!("{lead}: {}", words.join(", ")), prompt)
    }

    /// `None` is Ctrl-D, which gives a question up.
    fn obey(&mut self, typed: Option<&str>) -> Result<()> {
        let (is_asking, show) = (self.is_asking(), &mut self.show);
        let is_answer = |typed| show.visit.attempt.as_ref().is_some_and(|own| own.accepts(typed));
        let word = typed.unwrap_or(if is_asking { "give up" } else { "" });
        // A single letter may be a wrong answer, but at other times stands for its word.
        match (word.to_lowercase().as_str(), is_asking) {
            (_, true) if is_answer(word) => show.answer(word)?,
            ("back", _) | ("b", false) => show.back()?,
            ("flip", _) | ("f", false) => show.is_flipped ^= true,
            ("", true) if show.grades.contains_key(&show.number) => show.forward()?,
            (_, true) if !show.is_farewell(word) => show.answer(word)?,
            _ if Attempt::FAREWELLS.contains(&word) => return Err(Error::quit(0)),
            ("s" | "skip", _) => show.run_out(),
            (word, _) if let Ok(way @ 1..) = word.parse() => show.follow(&Link::Way(way - 1))?,
            _ => show.forward()?,
        }
        Ok(())
    }
}
