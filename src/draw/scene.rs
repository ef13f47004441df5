//! What there is to draw, as plain data.

use super::graph::Graph;
use crate::chess::{Bitboard, Color, Move, Position, Square, Step};
use crate::game::Game;
use crate::notation::{Shape, Tint};

#[derive(Clone, Debug)]
pub enum Scene {
    Board(Diagram),
    Reach(ReachGrid),
    Table(Table),
    Chart(Chart),
    Graph(Graph),
}

impl Scene {
    /// How many squares, cells or bars it has.
    pub fn cells(&self) -> usize {
        match self {
            Scene::Board(_) => Square::ALL.len(),
            Scene::Reach(grid) => grid.moves.len(),
            Scene::Table(table) => table.rows.iter().map(Vec::len).sum(),
            Scene::Chart(chart) => chart.bars.len(),
            Scene::Graph(graph) => graph.points.len(),
        }
    }

    /// Roughly the bytes that keeping it costs.
    pub fn weight(&self) -> usize {
        let cell = |cell: &Cell| size_of::<Cell>() + cell.text.len();
        let bar = |bar: &Bar| size_of::<Bar>() + bar.label.len() + bar.shown.len();
        let held = match self {
            Scene::Board(diagram) => size_of_val(&*diagram.shapes) + size_of_val(&*diagram.rings),
            Scene::Reach(grid) => size_of_val(&*grid.moves),
            Scene::Table(table) => table.rows.iter().flatten().map(cell).sum(),
            Scene::Chart(chart) => chart.bars.iter().map(bar).sum(),
            Scene::Graph(graph) => graph.points.iter().map(|it| size_of_val(it) + it.0.len()).sum(),
        };
        size_of::<Scene>() + held
    }
}

/// A position and what is drawn on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    pub position: Position,
    /// The side whose end of the board is at the bottom.
    pub below: Color,
    pub last_move: Option<(Square, Square)>,
    pub shapes: Vec<Shape>,
    /// The squares that a man first reaches in 0, 1, 2… moves.
    pub rings: Vec<Bitboard>,
    /// A man who is picked out, and whose legal moves are dotted.
    pub selected: Option<Square>,
}

impl Diagram {
    /// The bare position, with White below.
    pub fn of(position: Position) -> Diagram {
        let (shapes, rings) = (Vec::new(), Vec::new());
        Diagram { position, below: Color::White, last_move: None, shapes, rings, selected: None }
    }

    /// A game's position, with its last move, arrows and marks.
    pub fn of_game(game: &Game, below: Color) -> Diagram {
        let (last_move, shapes) =
            (game.step().and_then(Step::squares), game.notes().shapes().collect());
        Diagram { below, last_move, shapes, ..Diagram::of(*game.position()) }
    }

    /// The kings in check: after a move by hand, that may be either side's.
    pub(super) fn checked_kings(&self) -> Bitboard {
        let board = self.position.board();
        board.checked_kings(Color::White) | board.checked_kings(Color::Black)
    }

    pub(super) fn last_squares(&self) -> Bitboard {
        self.last_move.map_or(Bitboard::EMPTY, |(from, to)| Bitboard::from(from) | to)
    }

    /// Where the selected man may go, as if it were his side's turn.
    pub fn dots(&self) -> Bitboard {
        let mut position = self.position;
        let Some(man) = self.selected.and_then(|square| position.board().at(square)) else {
            return Bitboard::EMPTY;
        };
        if man.color != position.turn() {
            position.play(Move::PASS);
        }
        let ways = position.moves().into_iter().filter_map(Move::squares);
        ways.filter(|&(from, _)| Some(from) == self.selected).map(|(_, to)| to).collect()
    }

    pub(super) fn arrows(&self) -> impl Iterator<Item = (Square, Square, Tint)> {
        self.shapes.iter().filter_map(|shape| match *shape {
            Shape::Arrow { from, to, tint } if from != to => Some((from, to, tint)),
            _ => None,
        })
    }

    pub(super) fn marks(&self) -> impl Iterator<Item = (Square, Tint)> {
        self.shapes.iter().filter_map(|shape| match *shape {
            Shape::Mark { square, tint } => Some((square, tint)),
            Shape::Arrow { from, to, tint } => (from == to).then_some((to, tint)),
        })
    }

    /// The least number of moves to `square`, if it lies in a ring.
    pub(super) fn moves_to(&self, square: Square) -> Option<usize> {
        self.rings.iter().position(|ring| ring.contains(square))
    }
}

/// A patch of the infinite board.
#[derive(Clone, Debug)]
pub struct ReachGrid {
    pub width: usize,
    /// The least number of moves to each square, row by row from the top. The start has 0.
    pub moves: Vec<Option<usize>>,
}

impl ReachGrid {
    pub(super) fn rows(&self) -> std::slice::Chunks<'_, Option<usize>> {
        self.moves.chunks(self.width.max(1))
    }

    /// The column, row and number of moves of every square.
    pub(super) fn squares(&self) -> impl Iterator<Item = (usize, usize, Option<usize>)> {
        let rows = self.rows().enumerate();
        rows.flat_map(|(y, row)| row.iter().enumerate().map(move |(x, &moves)| (x, y, moves)))
    }

    /// The length of the longest number.
    pub(super) fn digits(&self) -> usize {
        self.moves.iter().flatten().max().map_or(1, |most| most.to_string().len())
    }
}

#[derive(Clone, Debug)]
pub struct Table {
    /// The headings, or none for a table without them.
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug)]
pub struct Cell {
    pub text: String,
    pub is_number: bool,
}

impl Table {
    /// The headings as a row. One that stands over numbers is aligned as they are.
    pub fn heading(&self) -> Option<Vec<Cell>> {
        let cell = |(column, text): (usize, &String)| {
            let is_number =
                self.rows.iter().any(|row| row.get(column).is_some_and(|c| c.is_number));
            Cell { text: text.clone(), is_number }
        };
        (!self.columns.is_empty()).then(|| self.columns.iter().enumerate().map(cell).collect())
    }

    /// The greatest `measure` of the heading and cells in each column.
    pub(super) fn widths(&self, measure: impl Fn(&str) -> usize) -> Vec<usize> {
        let mut widths: Vec<_> = self.columns.iter().map(|heading| measure(heading)).collect();
        for row in &self.rows {
            widths.resize(widths.len().max(row.len()), 0);
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = measure(&cell.text).max(*width);
            }
        }
        widths
    }
}

#[derive(Clone, Debug)]
pub struct Chart {
    pub bars: Vec<Bar>,
}

#[derive(Clone, Debug)]
pub struct Bar {
    pub label: String,
    pub size: f64,
    /// The size as the reader sees it.
    pub shown: String,
}

impl Chart {
    /// How far across the chart zero lies, and each bar's signed length, as shares of its width.
    pub(super) fn scaled(&self) -> (f64, impl Iterator<Item = (&Bar, f64)>) {
        // Halved, so that the way from the least size to the greatest cannot overflow.
        let half = |bar: &Bar| match bar.size {
            size if size.is_nan() => 0.0,
            size => size.clamp(f64::MIN, f64::MAX) / 2.0,
        };
        let least = self.bars.iter().map(half).fold(0.0, f64::min);
        let greatest = self.bars.iter().map(half).fold(0.0, f64::max);
        let span = (greatest - least).max(f64::MIN_POSITIVE);
        (-least / span, self.bars.iter().map(move |bar| (bar, half(bar) / span)))
    }
}
