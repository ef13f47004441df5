//! Scenes as text, SVG, PNG and GIF.

use chs::internals::base::ColorMode;
use chs::internals::chess::{Bitboard, Color, Position, Square};
use chs::internals::draw::{
    Bar, Cell, Chart, Diagram, Look, Pieces, ReachGrid, SQUARE, Scene, Surface, Table, Theme,
    svg_defs, write_gif,
};
use chs::internals::notation::board::TextBoard;
use chs::internals::notation::{Letters, Shape, Tint, fen};
use tiny_skia::Pixmap;
use unicode_width::UnicodeWidthStr;

const LOOK: Look = Look { pieces: Pieces::Unicode, theme: Theme::Wood, letters: Letters::ENGLISH };
const LIGHT: [u8; 3] = [0xf5, 0xe6, 0xc8];
const DARK: [u8; 3] = [0xc4, 0x9a, 0x6c];
const WHITE_MAN: [u8; 3] = [0xff; 3];
const BLACK_MAN: [u8; 3] = [0x30; 3];

fn diagram(text: &str) -> Diagram {
    Diagram::of(fen::parse(text, fen::Variant::Standard).unwrap().position)
}

fn start() -> Scene {
    Scene::Board(Diagram::of(Position::START))
}

/// A knight has just forked king and rook.
fn fork() -> Diagram {
    let shapes = vec![
        Shape::between(Square::C7, Square::A8, Tint::Red),
        Shape::between(Square::E1, Square::E4, Tint::Blue),
        Shape::between(Square::H5, Square::H5, Tint::Green),
    ];
    let last_move = Some((Square::D5, Square::C7));
    Diagram { shapes, last_move, ..diagram("r3k3/2N5/8/8/8/8/7p/4K3 b - - 0 1") }
}

fn table(columns: &[&str], rows: &[&[&str]]) -> Scene {
    let cell =
        |text: &&str| Cell { text: text.to_string(), is_number: text.parse::<f64>().is_ok() };
    Scene::Table(Table {
        columns: columns.iter().map(|name| name.to_string()).collect(),
        rows: rows.iter().map(|row| row.iter().map(cell).collect()).collect(),
    })
}

fn chart(bars: &[(&str, f64)]) -> Scene {
    let bar = |&(label, size): &(&str, f64)| Bar {
        label: label.into(),
        size,
        shown: format!("{size:?}"),
    };
    Scene::Chart(Chart { bars: bars.iter().map(bar).collect() })
}

/// Where the brigadier gets in `n` moves.
fn brigadier(n: isize) -> Scene {
    let moves =
        |x: isize, y: isize| ((x + y) % 2 == 0).then_some(x.unsigned_abs().max(y.unsigned_abs()));
    let moves = (-n..=n).flat_map(|y| (-n..=n).map(move |x| moves(x, y))).collect();
    Scene::Reach(ReachGrid { width: 2 * n as usize + 1, moves })
}

fn plain(scene: &Scene) -> String {
    scene.to_text(LOOK, Surface::PLAIN)
}

fn terminal() -> Surface {
    Surface::new(ColorMode::Colour, true)
}

fn without_colour(text: &str) -> String {
    let mut parts = text.split('\x1b');
    let first = parts.next().unwrap_or_default().to_owned();
    first + &parts.map(|part| part.split_once('m').unwrap().1).collect::<String>()
}

#[test]
fn a_plain_board_is_exact() {
    let board = "\
8  r n b q k b n r
7  p p p p p p p p
6  . . . . . . . .
5  . . . . . . . .
4  . . . . . . . .
3  . . . . . . . .
2  P P P P P P P P
1  R N B Q K B N R
   a b c d e f g h";
    assert_eq!(plain(&start()), board);
}

#[test]
fn a_flipped_board_lists_its_shapes() {
    let board = "\
1  . . . K . . . .
2  p . . . . . . .
3  . . . . . . . .
4  . . . . . . . .
5  . . . . . . . .
6  . . . . . . . .
7  . . . . . N . .
8  . . . k . . . r
   h g f e d c b a
Arrows: c7 to a8 (red), e1 to e4 (blue). Mark: h5 (green)";
    assert_eq!(plain(&Scene::Board(Diagram { below: Color::Black, ..fork() })), board);
}

#[test]
fn a_plain_board_loads_again() {
    for below in Color::ALL {
        let text = plain(&Scene::Board(Diagram { below, ..fork() }));
        let (loaded, guess) = TextBoard::parse(&text).unwrap().position(None).unwrap();
        assert_eq!((loaded.board(), guess), (fork().position.board(), None));
    }
}

#[test]
fn a_terminal_without_colour_has_letters_and_words() {
    let text = Scene::Board(fork()).to_text(LOOK, Surface::new(ColorMode::Plain, true));
    assert!(text.starts_with("8  r . . . k . . .\n"));
    assert!(text.contains("\nCheck on e8. Last move: d5 to c7. Arrows"));
}

#[test]
fn the_pawn_is_never_an_emoji() {
    let text = start().to_text(LOOK, terminal());
    assert_eq!((text.matches('♟').count(), text.matches("♟\u{fe0e}").count()), (16, 16));
    let letters = start().to_text(Look { pieces: Pieces::Letters, ..LOOK }, terminal());
    assert!(without_colour(&letters).starts_with(" 8 r n b q k b n r"));
}

#[test]
fn every_highlight_shows_in_every_theme() {
    let bare = diagram("4k3/8/8/8/8/8/8/4K3 w - - 0 1");
    for (theme, square) in Theme::ALL.into_iter().flat_map(|t| [(t, Square::A1), (t, Square::B1)]) {
        let marked = |tint| Diagram { shapes: vec![Shape::Mark { square, tint }], ..bare.clone() };
        let moved = Diagram { last_move: Some((square, square)), ..bare.clone() };
        let diagrams = Tint::ALL.map(marked).into_iter().chain([moved, bare.clone()]);
        let texts = diagrams.map(|d| Scene::Board(d).to_text(Look { theme, ..LOOK }, terminal()));
        assert_eq!(texts.collect::<std::collections::HashSet<_>>().len(), 6, "{theme:?}");
    }
}

#[test]
fn a_slide_fills_its_space_and_never_oversteps_it() {
    let rings = fork().position.rings(Square::C7);
    let scenes = [fork(), Diagram { rings, ..fork() }].map(Scene::Board);
    let sizes = [0, 1, 18, 19, 27, 35, 36, 67, 80, 140]
        .into_iter()
        .flat_map(|columns| [0, 1, 7, 8, 18, 19, 24, 27, 35, 60].map(|rows| (columns, rows)));
    for (columns, rows) in sizes {
        for (scene, colors) in
            scenes.iter().flat_map(|s| [(s, ColorMode::Plain), (s, ColorMode::Colour)])
        {
            let text = scene.to_text(LOOK, Surface::new(colors, true).filling(columns, rows));
            let text = without_colour(&text);
            assert!(text.lines().count() <= rows, "{columns}x{rows}:\n{text}");
            assert!(text.lines().all(|line| line.width() <= columns), "{columns}x{rows}:\n{text}");
        }
    }
    let large = start().to_text(LOOK, terminal().filling(200, 60));
    assert_eq!(large.lines().count(), 58);
    assert!(large.contains('▄') && !large.contains('♟'));
    assert!(start().to_text(LOOK, terminal().filling(15, 4)).starts_with("White to move."));
}

#[test]
fn rings_are_numbers_beside_the_men() {
    let mut rook = diagram("k7/8/8/8/8/8/p7/RK6 w - - 0 1");
    rook.rings =
        vec![Square::A1.into(), Square::A2.into(), Bitboard::from(Square::A3) | Square::B2];
    let text = plain(&Scene::Board(rook));
    assert!(text.ends_with(
        "3   2  .  .  .  .  .  .  .\n\
         2  p1  2  .  .  .  .  .  .\n\
         1   R  K  .  .  .  .  .  .\n    a  b  c  d  e  f  g  h"
    ));
}

#[test]
fn a_reach_picture_is_numbers_and_shrinks_to_its_window() {
    assert_eq!(plain(&brigadier(2)), "2 . 2 . 2\n. 1 . 1 .\n2 . 0 . 2\n. 1 . 1 .\n2 . 2 . 2");
    let text = without_colour(&brigadier(30).to_text(LOOK, terminal().sized(80, 24)));
    assert_eq!(text.lines().map(str::width).max(), Some(61));
}

#[test]
fn a_table_aligns_by_display_width() {
    let rows: &[&[&str]] = &[&["王皓", "7", "x"], &["Réti", "1200", ""], &["short"]];
    let text = "name   games  note\n王皓       7  x\nRéti    1200\nshort";
    assert_eq!(plain(&table(&["name", "games", "note"], rows)), text);
}

#[test]
fn one_huge_cell_does_not_swell_the_other_rows() {
    let text = plain(&table(&[], &[&[&"x".repeat(100_000), "1"], &["y", "2"]]));
    assert!(text.lines().last().unwrap().len() < 200);
}

#[test]
fn bars_grow_both_ways_from_zero() {
    let bars = chart(&[("up", 6.0), ("level", 0.0), ("down", -2.0)]);
    let text = "up       |###### 6.0\nlevel    | 0.0\ndown   ##| -2.0";
    assert_eq!(bars.to_text(LOOK, Surface::PLAIN.sized(22, 24)), text);
    let extremes = plain(&chart(&[("", f64::INFINITY), ("", f64::MIN), ("", f64::NAN)]));
    assert_eq!(
        extremes.lines().map(|line| line.matches('#').count()).collect::<Vec<_>>(),
        [27, 27, 0]
    );
}

#[test]
fn users_text_stays_text() {
    let nasty = "<script>&\x1b[2J\n\u{ffff}";
    for scene in [table(&[nasty], &[&[nasty]]), chart(&[(nasty, 1.0)])] {
        for text in [plain(&scene), scene.to_text(LOOK, terminal()), scene.describe()] {
            assert!(text.contains("<script>&␛[2J ") && !text.contains("\x1b[2J"), "{text}");
        }
        for svg in [scene.to_svg(LOOK), scene.to_inline_svg(LOOK)] {
            assert!(svg.contains(">&lt;script&gt;&amp;␛[2J \u{fffd}<"), "{svg}");
            assert!(!svg.contains("<script"));
        }
    }
}

#[test]
fn empty_scenes_can_be_drawn() {
    let nowhere = Scene::Reach(ReachGrid { width: 0, moves: Vec::new() });
    for scene in [table(&[], &[]), chart(&[]), nowhere] {
        assert_eq!(scene.to_text(LOOK, terminal()), "");
        assert!(scene.to_svg(LOOK).ends_with("</svg>\n"));
        assert!(Pixmap::decode_png(&scene.to_png(LOOK).unwrap()).is_ok());
    }
}

#[test]
fn a_diagram_is_described() {
    let words = "Black to move. White: king e1, knight c7. Black: king e8, rook a8, pawn h2. \
                 Check on e8. Last move: d5 to c7. Arrows: c7 to a8 (red), e1 to e4 (blue). \
                 Mark: h5 (green).";
    assert_eq!(Scene::Board(fork()).describe(), words);
}

#[test]
fn every_figure_in_an_svg_is_defined() {
    let scene = Scene::Board(fork());
    let file = scene.to_svg(LOOK);
    for (svg, defs) in [(&file, &file), (&scene.to_inline_svg(LOOK), &svg_defs(LOOK))] {
        let ids: Vec<_> = svg.split("href=\"#").skip(1).flat_map(|s| s.split('"').next()).collect();
        assert_eq!(ids.len(), 11);
        assert!(ids.iter().all(|id| defs.matches(&format!("id=\"{id}\"")).count() == 1));
    }
}

#[test]
fn an_inline_board_is_small_and_tells_where_its_squares_are() {
    assert!(start().to_inline_svg(LOOK).len() < 1_100);
    let svg = Scene::Board(Diagram { below: Color::Black, ..fork() }).to_inline_svg(LOOK);
    assert!(svg.contains(r#"data-below="black""#));
    assert!(svg.contains(&format!(r##"href="#N" x="{}" y="{}""##, 5 * SQUARE, 6 * SQUARE)));
}

/// The colour at a point of a board's picture, which is given in squares from the top left.
fn colour_at(rgba: &[u8], width: usize, (column, row): (f32, f32)) -> [u8; 3] {
    let square = width as f32 / 9.0;
    let (x, y) = (((column + 0.5) * square) as usize, ((row + 0.2) * square) as usize);
    *rgba[4 * (y * width + x)..].first_chunk().unwrap()
}

#[test]
fn a_png_has_the_right_pixels() {
    let png = Pixmap::decode_png(&Scene::Board(fork()).to_png(LOOK).unwrap()).unwrap();
    let at = |point| colour_at(png.data(), png.width() as usize, point);
    assert_eq!([at((0.5, 7.5)), at((7.5, 7.5))], [DARK, LIGHT]);
    assert_eq!([at((2.55, 1.65)), at((7.5, 6.33))], [WHITE_MAN, BLACK_MAN]);
    assert_eq!([at((8.26, 0.5)), at((8.26, 7.5))], [BLACK_MAN, [0xff; 3]], "Black is to move");
    assert_ne!(at((3.5, 3.5)), LIGHT, "the last move");
    let ([red, green, _], [_, _, blue]) = (at((4.2, 0.25)), at((4.5, 5.5)));
    assert!(red > 220 && green < 140, "check");
    assert!(blue > 180, "the arrow");
}

#[test]
fn oversized_pictures_are_refused() {
    let refusal = |scene: Scene| scene.to_png(LOOK).unwrap_err().message().to_owned();
    assert_eq!(
        refusal(brigadier(101)),
        "a picture holds at most 201 squares a side, and this has 203"
    );
    assert!(refusal(chart(&[("", 1.0); 1001])).contains("1000 bars"));
    let wide = "w".repeat(80);
    assert!(refusal(table(&[], &[&[wide.as_str(); 50]])).contains("too many pixels"));
}

#[test]
fn a_gif_loops_and_holds_its_last_frame() {
    let after = Scene::Board(diagram("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 1"));
    let scenes = [start(), after.clone(), after.clone(), brigadier(12), after];
    let mut bytes = Vec::new();
    write_gif(scenes.into_iter(), LOOK, &mut bytes).unwrap();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.check_frame_consistency(true);
    let mut gif = options.read_info(&bytes[..]).unwrap();
    let width = usize::from(gif.width());
    let mut screen = vec![[0; 4]; width * usize::from(gif.height())];
    let mut frames = Vec::new();
    while let Some(frame) = gif.read_next_frame().unwrap() {
        let [left, top, length] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, pixel) in frame.buffer.as_chunks().0.iter().enumerate().filter(|(_, p)| p[3] > 0) {
            screen[(top + at / length) * width + left + at % length] = *pixel;
        }
        let e4 = colour_at(screen.as_flattened(), width, (4.5, 4.33));
        frames.push((frame.delay, length, e4));
    }
    assert_eq!(gif.repeat(), gif::Repeat::Infinite);
    assert_eq!((frames.len(), frames[0]), (5, (100, width, LIGHT)));
    assert!(frames[1].1 < width / 9 && frames[1].2 == WHITE_MAN, "only the move is stored");
    assert_eq!(frames[2], (100, 1, WHITE_MAN));
    assert_eq!((frames[4].0, frames[4].2), (400, WHITE_MAN));
}

#[test]
fn a_gif_needs_frames_and_room() {
    assert!(write_gif(std::iter::empty(), LOOK, &mut Vec::new()).is_err());
    assert!(write_gif([start()].into_iter(), LOOK, &mut &mut [0; 100][..]).is_err());
}
