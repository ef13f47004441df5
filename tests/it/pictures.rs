//! Boards that use the window, and real pictures at terminals that say they show them.

use base64::prelude::{BASE64_STANDARD, Engine};
use icy_sixel::SixelImage;
use tiny_skia::Pixmap;

use crate::harness::Folder;
use crate::lesson::SHORT;
use crate::terminal::{CELL, RIGHT, Terminal};

const ATTRIBUTES: &str = "\x1b[c";

/// Gives each reply in turn, as each round of questions ends.
fn replying(folder: &Folder, arguments: &[&str], replies: &[&str]) -> Terminal {
    let mut terminal = Terminal::with_pixels(folder.command(arguments), 80, 24);
    for (round, reply) in replies.iter().enumerate() {
        terminal.wait_until("it asked", |own| own.written().matches(ATTRIBUTES).count() > round);
        terminal.press(reply);
    }
    terminal
}

fn written(script: &str, replies: &[&str]) -> String {
    let folder = Folder::new();
    let mut terminal = replying(&folder, &["-e", script], replies);
    assert_eq!(terminal.finish(), Some(0));
    assert!(terminal.is_cooked());
    terminal.written()
}

const KITTY: [&str; 2] = ["\x1bP>|kitty(0.30)\x1b\\\x1b[?62;c", "\x1b_Gi=31;OK\x1b\\\x1b[?62;c"];

/// The picture covers whole cells, and has the white pawn of `e4` on its square.
#[track_caller]
fn assert_is_board(rgba: &[u8], (width, height): (usize, usize)) {
    assert_eq!((width % usize::from(CELL.0), height % usize::from(CELL.1)), (0, 0));
    let is_white = |row: f32| {
        let (x, y) = (width * 5 / 9, ((row + 0.2) / 8.7 * height as f32) as usize);
        rgba[4 * (y * width + x)..][..3].iter().all(|&level| level > 240)
    };
    assert!(is_white(4.7) && !is_white(6.7));
}

#[track_caller]
fn assert_is_png_board(base64: &str) {
    let png = Pixmap::decode_png(&BASE64_STANDARD.decode(base64).unwrap()).unwrap();
    assert_is_board(png.data(), (png.width() as usize, png.height() as usize));
}

#[test]
fn kitty_gets_a_png_in_chunks() {
    let written = written("e4; show", &KITTY);
    let commands = written.split("\x1b_G").skip(2).map(|own| own.split_once("\x1b\\").unwrap().0);
    let (keys, chunks): (Vec<_>, Vec<_>) = commands.map(|own| own.split_once(';').unwrap()).unzip();
    assert!(keys[0].starts_with("a=T,f=100,") && keys.last().unwrap().ends_with("m=0"));
    assert!(chunks.len() > 1 && chunks.iter().all(|chunk| chunk.len() <= 4096));
    assert_is_png_board(&chunks.concat());
}

#[test]
fn iterm2_gets_a_png_and_is_asked_only_once() {
    let written = written("e4; show; show", &["\x1bP>|iTerm2 3.5.0\x1b\\\x1b[?62;4c"]);
    assert_eq!((written.matches(ATTRIBUTES).count(), written.matches("]1337;").count()), (1, 2));
    let file = written.split_once("]1337;File=inline=1;").unwrap().1;
    assert_is_png_board(file.split([':', '\x07']).nth(1).unwrap());
}

#[test]
fn sixel_keeps_to_the_terminals_colours() {
    let written = written("e4; show", &["\x1b[?63;4;6c", "\x1b[?1;0;16S\x1b[?63;4;6c"]);
    assert!(!written.contains("\x1b_G"), "a terminal with no name is not asked about kitty");
    let sixel = &written[written.find("\x1bP").unwrap()..];
    assert!(sixel.contains("#15;2;") && !sixel.contains("#16;2;"));
    let image = SixelImage::decode(sixel.as_bytes()).unwrap();
    assert_is_board(&image.pixels, (image.width, image.height / 20 * 20));
}

#[test]
fn other_terminals_get_characters_even_if_they_never_reply() {
    for replies in [&[][..], &["\x1b[?4;6c"], &["\x1bP>|tmux 3.4\x1b\\\x1b[?1;2;4c"]] {
        let written = written("show; show", replies);
        assert_eq!((written.matches('♜').count(), written.matches(ATTRIBUTES).count()), (4, 1));
    }
}

#[test]
fn nothing_is_asked_until_a_board_is_drawn_in_colour() {
    assert!(!written("print 1; 1..3 | chart", &[]).contains(ATTRIBUTES));
    let folder = Folder::new();
    for (name, value, sign) in [
        ("NO_COLOR", "1", "r n b"),
        ("CHS_GRAPHICS", "none", "♜"),
        ("CHS_GRAPHICS", "sixel", "\x1bP"),
    ] {
        let mut command = folder.command(["-e", "show"]);
        command.env(name, value);
        let mut terminal = Terminal::with_pixels(command, 80, 24);
        assert_eq!(terminal.finish(), Some(0));
        assert!(terminal.written().contains(sign) && !terminal.written().contains(ATTRIBUTES));
    }
}

#[test]
fn a_slides_picture_is_sent_only_when_it_changes() {
    let folder = Folder::new().with("short.chs", SHORT);
    let mut terminal = replying(&folder, &["present", "short.chs"], &KITTY);
    terminal.wait_for("q quit").press(RIGHT).wait_for("[2]").press("\x1b[B").wait_for("? hint");
    assert_eq!(terminal.press("Nc").wait_for("answer> Nc").press("\x04").finish(), Some(0));
    let count = |code| terminal.written().matches(code).count();
    assert_eq!((count("a=T,"), count("a=d,")), (3, 2));
}

/// From the top rank's label to the bottom one's.
fn board_height(terminal: &Terminal) -> usize {
    let text = terminal.text();
    let row = |rank| text.lines().collect::<Vec<_>>().iter().rposition(|own| own.starts_with(rank));
    row(" 1").zip(row(" 8")).map_or(0, |(bottom, top)| bottom.saturating_sub(top))
}

#[test]
fn the_board_of_the_prompt_and_of_a_what_if_uses_the_window() {
    let folder = Folder::new().with("short.chs", SHORT);
    for (columns, rows, height) in [(30, 14, 7), (80, 24, 14), (120, 40, 28)] {
        let mut prompt = Terminal::sized(folder.command([""; 0]), columns, rows);
        assert_eq!(board_height(prompt.wait_after("> ").press("e4\r").wait_after("k> ")), height);
        let mut slides = Terminal::sized(folder.command(["present", "short.chs"]), columns, rows);
        assert_eq!(board_height(slides.wait_for("next").press(":").wait_after("e> ")), height);
    }
}
