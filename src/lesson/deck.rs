//! A lesson as slides, from which the presenter and every export work.

use std::sync::Arc;

use super::header::GameHeader;
use crate::base::{Result, limit, prose};
use crate::chess::{Color, Position, words};
use crate::draw::{Diagram, Look, Scene};
use crate::game::{FlatTree, Game};
use crate::quiz::{Ask, Quiz};

#[derive(Clone, Debug, Default)]
pub struct Deck {
    pub slides: Vec<Slide>,
    pub look: Look,
    /// Roughly the bytes that the slides take.
    weight: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Slide {
    pub title: Option<String>,
    pub passages: Vec<Passage>,
    pub body: SlideBody,
    /// What was said once the moves of the body had been played.
    pub afterword: Vec<Passage>,
    /// The number, from 1, of the question whose answer its board or its text gives away.
    pub reveals: Option<usize>,
    /// Whether its title names the move that answers one.
    pub title_reveals: bool,
}

#[derive(Clone, Debug)]
pub enum Passage {
    /// With Markdown emphasis.
    Said(String),
    /// A result, whose spaces and lines matter.
    Printed(String),
    Pause,
}

/// What ends a slide.
#[derive(Clone, Debug, Default)]
pub enum SlideBody {
    #[default]
    Nothing,
    /// The moves since the board was last seen, with this side below.
    Board(FlatTree, Color),
    /// A whole game from a file.
    Game(FlatTree, Color),
    Picture(Arc<Scene>),
    /// The moves that led to it, and the quiz.
    Quiz(FlatTree, Box<Quiz>),
    Ask(Box<Ask>),
}

impl Passage {
    pub(super) fn into_text(self) -> Option<String> {
        match self {
            Passage::Said(text) | Passage::Printed(text) => Some(text),
            Passage::Pause => None,
        }
    }
}

impl Slide {
    pub(super) fn has_text(&self) -> bool {
        self.title.is_some() || !self.passages.is_empty()
    }
}

impl Deck {
    pub fn new(look: Look) -> Deck {
        Deck { look, ..Deck::default() }
    }

    pub(super) fn push(&mut self, slide: Slide) -> Result<()> {
        const NODE: usize = 500;
        const CELL: usize = 100;
        let body = match &slide.body {
            SlideBody::Board(tree, _) | SlideBody::Game(tree, _) | SlideBody::Quiz(tree, _) => {
                NODE * tree.nodes.len()
            }
            SlideBody::Picture(scene) => CELL * scene.cells(),
            SlideBody::Nothing | SlideBody::Ask(_) => 0,
        };
        self.weigh(4 * NODE + body)?;
        self.slides.push(slide);
        Ok(())
    }

    /// Counts bytes against the limit, which a script that never ends soon meets.
    pub(super) fn weigh(&mut self, bytes: usize) -> Result<()> {
        self.weight += bytes;
        limit::ensure_held("lesson", self.weight)
    }

    /// Adds a slide for a whole game, headed by its tags. Unless told which side is below, it
    /// goes by the Orientation tag, and a lone position faces the side to move.
    pub fn add_game(&mut self, game: Game, below: Option<Color>) -> Result<()> {
        let game = game.at_start();
        let header = GameHeader::of(&game);
        let title = Some(header.names.join(" – ")).filter(|names| !names.is_empty());
        let details =
            Some(Vec::from_iter(header.details()).join(", ")).filter(|all| !all.is_empty());
        let passages =
            Vec::from_iter(details.map(|all| Passage::Said(prose::literal(&all).into())));
        let faced = game.tags.get("Orientation").and_then(words::parse_colour);
        let below = below.or(faced).or(game.is_bare().then(|| game.position().turn()));
        let body = SlideBody::Game(FlatTree::of(game)?, below.unwrap_or(Color::White));
        self.push(Slide { title, passages, body, ..Slide::default() })
    }

    pub fn add_picture(&mut self, scene: Arc<Scene>) -> Result<()> {
        self.push(Slide { body: SlideBody::Picture(scene), ..Slide::default() })
    }

    /// Adds a game of a file: as a quiz if it is a puzzle, and else whole.
    pub fn add_chapter(&mut self, game: Game) -> Result<()> {
        let start = game.at_start();
        let is_puzzle = start.tags.get("Themes").is_some()
            && *start.position() != Position::START
            && !start.is_bare();
        if !is_puzzle {
            return self.add_game(start, None);
        }
        let end = start.clone().at_end();
        let task = match end.position().is_checkmate() && end.ply() % 2 == 1 {
            true => format!("Mate in {}.", end.ply().div_ceil(2)),
            false => "Find the best move.".to_owned(),
        };
        let question = match GameHeader::of(&start).names.join(" – ") {
            source if source.is_empty() => task,
            source => format!("{task} ({})", prose::literal(&source)),
        };
        let mut board = Game::new(*start.position());
        board.tags = start.tags.clone();
        let quiz = Quiz::new(question, None, board.clone(), start)?;
        self.push(Slide {
            body: SlideBody::Quiz(FlatTree::of(board)?, quiz.into()),
            ..Slide::default()
        })
    }

    /// Every picture of the lesson in order, with none of the variations.
    pub fn frames(&self, has_solutions: bool) -> impl Iterator<Item = Scene> {
        let mut last = None;
        let scenes = self.slides.iter().flat_map(move |slide| slide.body.frames(has_solutions));
        scenes.filter(move |scene| {
            let drawn = match scene {
                Scene::Board(diagram) => Some(diagram.clone()),
                _ => None,
            };
            std::mem::replace(&mut last, drawn) != last || last.is_none()
        })
    }

    /// Only the last picture of each slide.
    pub fn stills(&self, has_solutions: bool) -> impl Iterator<Item = Scene> {
        self.slides.iter().filter_map(move |slide| slide.body.frames(has_solutions).last())
    }
}

impl SlideBody {
    fn frames(&self, has_solutions: bool) -> Box<dyn Iterator<Item = Scene> + '_> {
        let board = |game: &Game, below| Scene::Board(Diagram::of_game(game, below));
        match self {
            SlideBody::Nothing | SlideBody::Ask(_) => Box::new(std::iter::empty()),
            SlideBody::Picture(scene) => Box::new(std::iter::once(Scene::clone(scene))),
            SlideBody::Board(tree, below) | SlideBody::Game(tree, below) => {
                Box::new(tree.line(0).map(move |node| board(&tree[node].game, *below)))
            }
            SlideBody::Quiz(lead, quiz) => {
                let lead = lead.line(0).map(|node| lead[node].game.clone());
                let solution = has_solutions.then(|| quiz.solution.clone().onward().skip(1));
                let games = lead.chain(solution.into_iter().flatten());
                Box::new(games.map(move |game| board(&game, quiz.side())))
            }
        }
    }
}
