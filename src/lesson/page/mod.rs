//! A deck as one web page, which prints as a worksheet.

mod markup;
mod steps;

use std::io::Write;
use std::num::NonZero;
use std::path::Path;

use askama::Template;
use serde_json::{Value, json};

use self::markup::{Html, Illustration};
use self::steps::Parts;
use super::{Deck, Slide, SlideBody};
use crate::base::text::one_line;
use crate::base::{Result, interrupt};
use crate::chess::Color;
use crate::draw::{self, Diagram, Look, Scene};
use crate::game::FlatTree;

/// The choices that a coach has about a page.
#[derive(Clone, Copy, Debug)]
pub struct Handout {
    /// Diagrams on each printed sheet. Without it they flow with the text.
    pub per_page: Option<NonZero<u8>>,
    /// Without solutions, the file holds no answer at all.
    pub has_solutions: bool,
}

impl Default for Handout {
    fn default() -> Handout {
        Handout { per_page: None, has_solutions: true }
    }
}

impl Handout {
    /// The page takes its title from the name of `file`, unless the lesson opens with its own.
    pub fn write(self, deck: &Deck, file: &Path, out: &mut dyn Write) -> Result<()> {
        let mut page = PageTemplate { handout: self, look: deck.look, ..PageTemplate::default() };
        for (index, slide) in deck.slides.iter().enumerate() {
            interrupt::check()?;
            page.add(slide, self.per_page.is_some() || is_in_series(&deck.slides, index))?;
        }
        let is_collection =
            matches!(&deck.slides[..], [Slide { body: SlideBody::Game(..), .. }, _, ..]);
        let own = page
            .sections
            .first_mut()
            .filter(|_| !is_collection)
            .and_then(|first| first.heading.take());
        page.title = own.unwrap_or_else(|| {
            one_line(&file.file_stem().unwrap_or_default().to_string_lossy()).into_owned()
        });
        Ok(page.write_into(out)?)
    }

    /// The style that fits so many diagrams on a sheet of A4 or Letter.
    fn grid(self) -> Option<String> {
        let count = usize::from(self.per_page?.get());
        let columns = [2, 6, 12, 20].iter().take_while(|&&most| count > most).count() + 1;
        Some(format!("--columns:{columns};--rows:{}", count.div_ceil(columns)))
    }
}

/// Whether this is one of several quizzes with no text between them, which print side by side.
fn is_in_series(slides: &[Slide], index: usize) -> bool {
    let is_quiz = |slide: &Slide| matches!(slide.body, SlideBody::Quiz(..));
    let mut pairs = slides[index.saturating_sub(1)..].array_windows().take(index.min(1) + 1);
    pairs.any(|[first, second]| is_quiz(first) && is_quiz(second) && !second.has_text())
}

#[derive(Default, Template)]
#[template(path = "page.html", config = "src/lesson/page/askama.toml")]
struct PageTemplate {
    handout: Handout,
    look: Look,
    title: String,
    sections: Vec<Section>,
    solutions: Vec<Html>,
    questions: usize,
    diagrams: usize,
    parts: Parts,
    /// What the script needs for each section that responds.
    widgets: Vec<Value>,
}

#[derive(Default)]
struct Section {
    heading: Option<String>,
    kind: &'static str,
    starts_sheet: bool,
    /// A picture and the questions about it are one exercise, which stays together on paper.
    opens_exercise: bool,
    closes_exercise: bool,
    widget: Option<usize>,
    figure: Option<Illustration>,
    text: Html,
    moves: Option<Html>,
    afterword: Html,
    question: Option<Question>,
}

struct Question {
    number: usize,
    words: Html,
    turn: Option<String>,
    hint: Option<Html>,
}

impl PageTemplate {
    fn add(&mut self, slide: &Slide, is_cell: bool) -> Result<()> {
        let heading = slide.title.as_deref().map(|title| one_line(title).into_owned());
        let (text, afterword) = (Html::passages(&slide.passages), Html::passages(&slide.afterword));
        let mut section = Section { heading, kind: "text", text, afterword, ..Section::default() };
        let is_diagram = !matches!(slide.body, SlideBody::Nothing | SlideBody::Ask(_));
        if is_diagram {
            let is_full = |most: NonZero<u8>| self.diagrams.is_multiple_of(most.get().into());
            section.starts_sheet = self.diagrams > 0 && self.handout.per_page.is_some_and(is_full);
            self.diagrams += 1;
        }
        match &slide.body {
            SlideBody::Nothing => {}
            SlideBody::Board(tree, below) | SlideBody::Game(tree, below) => {
                self.board(&mut section, tree, *below)
            }
            SlideBody::Picture(scene) => {
                scene.check_picture_size()?;
                (section.kind, section.figure) =
                    ("picture", Some(Illustration::of(scene, self.look)));
            }
            SlideBody::Quiz(lead, quiz) => {
                // On a worksheet, the text before a quiz runs across the sheet, not in its cell.
                if is_cell && slide.has_text() {
                    self.sections.push(std::mem::take(&mut section));
                }
                let (tree, side) = (quiz.tree()?, quiz.side());
                section.kind = if is_cell { "quiz cell" } else { "quiz" };
                let lead_in = lead.lead_in().filter(|_| !is_cell);
                section.afterword = Html::paragraphs(&lead_in.unwrap_or_default());
                section.figure = Some(Illustration::of(
                    &Scene::Board(Diagram::of_game(&tree[0].game, side)),
                    self.look,
                ));
                let (turn, hint) = (quiz.turn_in_words(), quiz.hint.as_deref().map(Html::inline));
                section.question =
                    Some(Question { turn: Some(turn), hint, ..self.question(&quiz.question) });
                if self.handout.has_solutions {
                    self.solutions.push(Html::moves(&tree, |_| None));
                    let widget = self.parts.quiz(&tree, &quiz.key()?, side);
                    section.widget = self.widget(widget);
                }
            }
            SlideBody::Ask(ask) => {
                (section.kind, section.question) = ("ask", Some(self.question(&ask.question)));
                section.closes_exercise = section.heading.is_none() && self.extend_exercise();
                if self.handout.has_solutions {
                    self.solutions.push(Html::text(&ask.answer.to_string()));
                    section.widget = self.widget(json!({ "answer": ask.answer.spellings() }));
                }
            }
        }
        self.sections.push(section);
        Ok(())
    }

    fn board(&mut self, section: &mut Section, tree: &FlatTree, below: Color) {
        let (look, portrait) = (self.look, tree.portrait());
        let figure = |node: usize| {
            Illustration::of(&Scene::Board(Diagram::of_game(&tree[node].game, below)), look)
        };
        // Paper cannot step, so each position that has arrows or marks is printed as well.
        let is_flowing = self.handout.per_page.is_none();
        let printed = |node: usize| {
            let is_new = node != portrait && (node > 0 || tree.home == 0);
            (is_flowing && is_new && tree[node].game.notes().shapes().next().is_some())
                .then(|| figure(node))
        };
        (section.kind, section.figure) = ("board", Some(figure(portrait)));
        section.moves = Some(Html::moves(tree, printed)).filter(|moves| !moves.is_empty());
        if tree.has_moves() {
            let widget = self.parts.board(tree, below);
            section.widget = self.widget(widget);
        }
    }

    /// Leaves the last section's exercise open for one more question, if it is part of one.
    fn extend_exercise(&mut self) -> bool {
        let Some(last) = self.sections.last_mut() else { return false };
        last.opens_exercise = matches!(last.kind, "board" | "picture");
        last.opens_exercise || std::mem::take(&mut last.closes_exercise)
    }

    fn question(&mut self, words: &str) -> Question {
        self.questions += 1;
        Question { number: self.questions, words: Html::inline(words), turn: None, hint: None }
    }

    fn widget(&mut self, data: Value) -> Option<usize> {
        self.widgets.push(data);
        Some(self.widgets.len() - 1)
    }

    fn figures(&self) -> Html {
        Html::trusted(draw::svg_defs(self.look))
    }

    fn style(&self) -> Html {
        Html::trusted([include_str!("screen.css"), include_str!("print.css")].concat())
    }

    fn script(&self) -> Html {
        Html::trusted(include_str!("page.js").to_owned())
    }

    /// JSON that cannot end its `<script>`, whatever its strings hold.
    fn data(&self) -> Html {
        let widgets: Vec<_> = self.widgets.iter().map(Value::to_string).collect();
        let (parts, widgets) = (self.parts.table(), widgets.join(",\n"));
        let (square, objections) = (draw::SQUARE, self.parts.objections());
        let json = format!(
            r#"{{"square":{square},"parts":{parts},"objections":{objections},"widgets":[{widgets}]}}"#
        );
        Html::trusted(json.replace('<', r"\u003c"))
    }
}
