//! `chs present`: a deck on the full screen, and the keys and clicks that move through it.

mod screen;

use std::io::{self, IsTerminal};
use std::path::Path;

use colored::Colorize;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use unicode_width::UnicodeWidthStr;

use self::screen::{Screen, ScreenEvent};
use super::column::parts;
use super::slideshow::{Link, SlideFrame, Slideshow, Style};
use super::{Console, Tutor, prompt, slides, tty};
use crate::base::text::{one_line, printable};
use crate::base::{ColorMode, ErrorKind, Result, interrupt};
use crate::draw::{Diagram, Scene};
use crate::eval::Interpreter;
use crate::event::{Event, Frontend};
use crate::lesson::{Deck, Passage, Recorder, SlideBody};
use crate::quiz::Scorecard;

pub fn run(path: &Path, interpreter: &mut Interpreter, console: &mut Console) -> Result<()> {
    let deck = slides::read(path, Recorder::default(), interpreter, console)?;
    console.settle()?;
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return print(&deck, console);
    } else if ColorMode::is_terminal_dumb() {
        return Tutor::new(console).go_through(deck);
    }
    let mut show = Slideshow { slides: deck.slides, look: deck.look, ..Slideshow::default() };
    show.open(0)?;
    let mut presenter = Presenter { show, typed: None, last_key: KeyCode::Null, is_left: false };
    let ran = presenter.run(interpreter, console);
    console.tally.extend(presenter.show.grades.into_values());
    ran
}

struct Presenter {
    show: Slideshow,
    /// The answer so far, while one is being typed.
    typed: Option<String>,
    last_key: KeyCode,
    is_left: bool,
}

impl Presenter {
    fn run(&mut self, interpreter: &Interpreter, console: &mut Console) -> Result<()> {
        // Asked now: later the reply would come among the keys.
        console.surface(true);
        let mut screen = Screen::open()?;
        while !self.is_left {
            let (columns, rows) = tty::size();
            let mut frame =
                SlideFrame::of(&mut self.show, (columns, rows - 1), Style::FullScreen, console);
            let (footer, cursor) = self.footer(columns, console.colors);
            frame.lines.push(footer);
            screen.draw(&frame, cursor)?;
            match screen.next((columns, rows), self.show.beat())? {
                ScreenEvent::Resize => {}
                ScreenEvent::Timeout => drop(self.show.visit.replay.pop_front()),
                ScreenEvent::Mouse(kind, cell) => self.click(kind, cell, &frame)?,
                // With Alt as well it is AltGr, which types a character.
                ScreenEvent::Key(KeyEvent {
                    code: KeyCode::Char(letter),
                    modifiers: KeyModifiers::CONTROL,
                    ..
                }) => match letter {
                    'c' => return Err(interrupt::error()),
                    'd' => self.is_left = true,
                    'z' => screen.suspend()?,
                    'j' | 'm' => self.press(KeyCode::Enter)?,
                    'h' => self.press(KeyCode::Backspace)?,
                    _ => screen.forget(),
                },
                ScreenEvent::Key(key) if key.code == KeyCode::Char(':') && self.typed.is_none() => {
                    screen.away(|| what_if(&self.show, interpreter.clone(), console))?
                }
                ScreenEvent::Key(key) => self.press(key.code)?,
            }
        }
        Ok(())
    }

    fn press(&mut self, key: KeyCode) -> Result<()> {
        use KeyCode::{
            Backspace, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Up,
        };
        let follows_flip = std::mem::replace(&mut self.last_key, key) == Char('f');
        let (is_asking, show) = (self.show.is_asking(), &mut self.show);
        show.visit.replay.clear();
        match (key, self.typed.take()) {
            (Enter, Some(typed)) if show.is_farewell(&typed) => self.is_left = true,
            (Enter, Some(typed)) => show.answer(&typed)?,
            (Esc, _) => show.visit.selected = None,
            (Backspace, Some(typed)) => drop(self.typed.insert(typed).pop()),
            (Char(letter), Some(typed)) => self.typed.insert(typed).push(letter),
            (Enter, None) if is_asking => self.typed = Some(String::new()),
            (Right | PageDown | Enter | Char(' '), _) => show.forward()?,
            (Left | PageUp | Backspace, _) => show.back()?,
            (Down, _) => show.skip(1)?,
            (Up, _) => show.skip(-1)?,
            (Home, None) => show.go(0),
            (End, None) => show.run_out(),
            (Char('f'), _) => show.is_flipped ^= true,
            (Char('?'), _) if is_asking => show.answer("hint")?,
            // That `f` began an answer such as `f4`, and was no flip after all.
            (Char(letter), _) if is_asking => {
                self.typed =
                    Some(follows_flip.then_some('f').into_iter().chain([letter]).collect());
                show.is_flipped ^= follows_flip;
            }
            (Char('q'), _) => self.is_left = true,
            (Char(digit @ '1'..='9'), _) => {
                show.follow(&Link::Way(digit as usize - '1' as usize))?
            }
            (_, typed) => self.typed = typed,
        }
        Ok(())
    }

    /// A man is moved by two clicks or by a drag.
    fn click(
        &mut self,
        kind: MouseEventKind,
        cell: (usize, usize),
        frame: &SlideFrame,
    ) -> Result<()> {
        let (show, square) = (&mut self.show, frame.square_at(cell));
        match (kind, square) {
            (MouseEventKind::ScrollDown, _) if !show.is_asking() => show.forward(),
            (MouseEventKind::ScrollUp, _) => self.press(KeyCode::Left),
            (MouseEventKind::Down(MouseButton::Left), _) => {
                self.typed = None;
                show.visit.replay.clear();
                match (square, frame.link_at(cell)) {
                    (Some(square), _) => show.touch(square),
                    (None, Some(link)) => show.follow(link),
                    (None, None) => self.press(KeyCode::Esc),
                }
            }
            (MouseEventKind::Up(MouseButton::Left), Some(square))
                if show.visit.selected.is_some_and(|held| held != square) =>
            {
                show.touch(square)
            }
            _ => Ok(()),
        }
    }

    /// The last line, and where on it an answer is being typed.
    fn footer(&self, columns: usize, colors: ColorMode) -> (String, Option<usize>) {
        if let Some(typed) = &self.typed {
            let line = format!(" answer> {}", one_line(typed));
            let end = parts(&line, columns - 1).last().unwrap_or_default();
            return (end.to_owned(), Some(end.width()));
        }
        let (show, visit) = (&self.show, &self.show.visit);
        let tally = Scorecard::from_iter(show.grades.values().copied());
        let keys = match (visit.unseen > 0, show.is_asking()) {
            _ if visit.is_over && tally.is_empty() => "The end.  ← back  q quit",
            _ if visit.is_over => &format!("The end. {tally}  ← back  q quit"),
            (true, true) => "→ more text  Enter answer  ↑↓ slide",
            (true, false) => "→ more text  ← back  ↑↓ slide  q quit",
            (false, true) if show.is_quiz() => {
                "Click or Enter answer  ? hint  → solution  ↑↓ slide  : what if  q Enter quit"
            }
            (false, true) => "Enter answer  → show it  ↑↓ slide  : what if  q Enter quit",
            (false, false) => "→ next  ← back  ↑↓ slide  f flip  : what if  q quit",
        };
        let keys = parts(keys, columns.saturating_sub(2)).next().unwrap_or_default();
        (format!(" {}", colors.paint(keys, |keys| keys.dimmed())), None)
    }
}

/// The prompt, on copies of the lesson's variables and of the position on the screen.
fn what_if(show: &Slideshow, mut interpreter: Interpreter, console: &mut Console) -> Result<()> {
    let session = interpreter.session_mut();
    if let Some((game, below)) = show.board() {
        session.replace(game.clone())?;
        session.settings.below = below;
    }
    let (game, below) = (session.view.to_game()?, session.settings.below);
    console.emit(Event::Board { game, below }, session.settings.look)?;
    console.line("Try anything here: the lesson will not change. Ctrl-D goes back to it.")?;
    match prompt::run(&mut interpreter, console) {
        Err(error) if !matches!(error.kind(), ErrorKind::Quit(_)) => Err(error),
        _ => console.settle(),
    }
}

/// Away from a terminal, the slides follow one another.
fn print(deck: &Deck, console: &mut Console) -> Result<()> {
    let look = deck.look;
    let tell = |console: &mut Console, passages: &[Passage]| {
        passages.iter().try_for_each(|passage| match passage {
            Passage::Said(words) => console.say(words),
            Passage::Printed(lines) => console.line(&printable(lines)),
            Passage::Pause => Ok(()),
        })
    };
    for slide in &deck.slides {
        interrupt::check()?;
        if let Some(title) = &slide.title {
            console.emit(Event::Title(title.clone()), look)?;
        }
        tell(console, &slide.passages)?;
        match &slide.body {
            SlideBody::Nothing => {}
            SlideBody::Board(tree, below) | SlideBody::Game(tree, below) => {
                let moves = Some(tree.told()).filter(|moves| !moves.is_empty());
                tell(console, moves.map(Passage::Printed).as_slice())?;
                tell(console, &slide.afterword)?;
                let portrait = Diagram::of_game(&tree[tree.portrait()].game, *below);
                console.draw(&Scene::Board(portrait), look)?;
            }
            SlideBody::Picture(scene) => console.draw(scene, look)?,
            SlideBody::Quiz(_, quiz) => console.emit(Event::Quiz(quiz.clone()), look)?,
            SlideBody::Ask(ask) => console.emit(Event::Ask(ask.clone()), look)?,
        }
        console.line("")?;
    }
    Ok(())
}
