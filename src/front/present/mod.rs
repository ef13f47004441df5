//! `chs present`: a deck on the full screen, and the keys that move through it.

mod layout;
mod screen;
mod show;
mod wrap;

use std::io::{self, IsTerminal};
use std::path::Path;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use self::screen::Screen;
use self::show::Show;
use super::{Console, prompt, slides};
use crate::base::text::printable;
use crate::base::{ColorMode, ErrorKind, Result, interrupt, prose};
use crate::draw::{Diagram, Scene};
use crate::eval::Interpreter;
use crate::event::{Event, Frontend};
use crate::lesson::{Deck, Passage, SlideBody};

pub fn run(path: &Path, interpreter: &mut Interpreter, console: &mut Console) -> Result<()> {
    let deck = slides::read(path, interpreter, console)?;
    console.settle()?;
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) || ColorMode::is_terminal_dumb() {
        return print(&deck, console);
    }
    let mut show = Show::new(&deck)?;
    let ran = present(&mut show, interpreter, console);
    console.tally.extend(show.grades.into_values());
    ran
}

fn present(show: &mut Show, interpreter: &Interpreter, console: &mut Console) -> Result<()> {
    let mut screen = Screen::open()?;
    let mut last = KeyCode::Null;
    loop {
        let (columns, rows) = screen.size();
        let frame = layout::frame(show, columns, rows, console.colors);
        show.unseen = frame.unseen;
        screen.draw(&frame)?;
        let Some(KeyEvent { code, modifiers, .. }) = screen.next_key((columns, rows))? else {
            continue;
        };
        let follows_flip = std::mem::replace(&mut last, code) == KeyCode::Char('f');
        match code {
            // With Alt as well it is AltGr, which types a character.
            KeyCode::Char(letter) if modifiers == KeyModifiers::CONTROL => match letter {
                'c' => return Err(interrupt::error()),
                'd' => return Ok(()),
                'z' => screen.suspend()?,
                'j' | 'm' => press(show, KeyCode::Enter, false)?,
                'h' => press(show, KeyCode::Backspace, false)?,
                _ => screen.forget(),
            },
            // At a question, `q` may begin `queen` or `qh5`.
            KeyCode::Char('q') if !show.is_asking() => return Ok(()),
            KeyCode::Char(':') if show.typed.is_none() => {
                screen.away(|| what_if(show, interpreter.clone(), console))?
            }
            _ => press(show, code, follows_flip)?,
        }
        if show.is_left {
            return Ok(());
        }
    }
}

fn press(show: &mut Show, key: KeyCode, follows_flip: bool) -> Result<()> {
    use KeyCode::{
        Backspace, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Up,
    };
    let is_asking = show.is_asking();
    match (key, &mut show.typed) {
        (Enter, Some(_)) => show.answer(),
        (Esc, typed) => *typed = None,
        (Backspace, Some(typed)) => drop(typed.pop()),
        (Char(letter), Some(typed)) => typed.push(letter),
        (Enter, typed) if is_asking => *typed = Some(String::new()),
        (Right | PageDown | Enter | Char(' '), _) => show.forward()?,
        (Left | PageUp | Backspace, _) => show.back()?,
        (Down, _) => show.skip(1)?,
        (Up, _) => show.skip(-1)?,
        (Home, _) => show.rewind(),
        (End, _) => show.run_out(),
        (Char('f'), _) => show.is_flipped ^= true,
        (Char('?'), typed) if is_asking => {
            *typed = Some("hint".to_owned());
            show.answer();
        }
        // That `f` began an answer such as `f4`, and was no flip after all.
        (Char(letter), typed) if is_asking => {
            *typed = Some(follows_flip.then_some('f').into_iter().chain([letter]).collect());
            show.is_flipped ^= follows_flip;
        }
        (Char(digit @ '1'..='9'), _) => show.enter(usize::from(digit as u8 - b'1')),
        _ => {}
    }
    Ok(())
}

/// The prompt, on copies of the lesson's variables and of the position on the screen.
fn what_if(show: &Show, mut interpreter: Interpreter, console: &mut Console) -> Result<()> {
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

/// Without a terminal that can redraw itself, the slides follow one another.
fn print(deck: &Deck, console: &mut Console) -> Result<()> {
    let (colors, look) = (console.colors, deck.look);
    let tell = |console: &mut Console, passages: &[Passage]| {
        passages.iter().try_for_each(|passage| match passage {
            Passage::Said(words) => console.line(&prose::painted(words, colors)),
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
            SlideBody::Board(tour, below) | SlideBody::Game(tour, below) => {
                let moves = Some(tour.told()).filter(|moves| !moves.is_empty());
                tell(console, moves.map(Passage::Said).as_slice())?;
                tell(console, &slide.afterword)?;
                console.draw(
                    &Scene::Board(Diagram::of_game(&tour[tour.portrait()].game, *below)),
                    look,
                )?;
            }
            SlideBody::Picture(scene) => console.draw(scene, look)?,
            SlideBody::Quiz(_, quiz) => console.quiz(quiz, look)?,
            SlideBody::Ask(ask) => console.ask(ask)?,
        }
        console.line("")?;
    }
    Ok(())
}
