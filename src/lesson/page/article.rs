//! Each slide as a section of the page.

use std::hash::BuildHasher;

use askama::Template;
use rustc_hash::FxBuildHasher;

use super::data::ScriptData;
use super::markup::Html;
use super::{graph, moves};
use crate::base::Result;
use crate::base::text::one_line;
use crate::chess::Color;
use crate::draw::{Diagram, Look, Scene};
use crate::game::FlatTree;
use crate::lesson::deck::{Slide, SlideBody};
use crate::lesson::header::GameHeader;
use crate::notation::Outcome;
use crate::quiz::{Ask, Quiz};

/// A board with more nodes than this is printed in columns, and not beside its diagram.
const SHORT_STRETCH: usize = 40;

/// A slide and the questions about it, which stay together on paper.
#[derive(Default, Template)]
#[template(path = "article.html", config = "src/lesson/page/askama.toml")]
pub struct Article {
    /// Its number in a collection of games.
    pub game: Option<usize>,
    /// Whether it is inert text until the reader nears it, so that a long page opens at once.
    pub waits: bool,
    /// Whether it may run over from one sheet to the next.
    is_long: bool,
    pub heading: Option<Html>,
    pub section: PageSection,
    pub asks: Vec<PageSection>,
}

impl Article {
    /// Whether it has words of its own before its picture.
    pub fn has_text(&self) -> bool {
        self.heading.is_some() || !self.section.text.is_empty()
    }

    /// Those words, as an article by themselves.
    pub fn take_text(&mut self) -> Article {
        let section =
            PageSection { text: std::mem::take(&mut self.section.text), ..PageSection::default() };
        Article { heading: self.heading.take(), section, ..Article::default() }
    }
}

#[derive(Default, Template)]
#[template(path = "section.html", config = "src/lesson/page/askama.toml")]
pub struct PageSection {
    pub kind: SectionKind,
    widget: Option<usize>,
    /// The number of the question that it waits for.
    reveals: Option<usize>,
    figure: Option<Illustration>,
    text: Html,
    /// The graph and the moves, or a table.
    body: Html,
    afterword: Html,
    question: Option<Question>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum SectionKind {
    #[default]
    Text,
    Board,
    /// A board whose diagrams are printed among its moves.
    Book,
    /// These two give away an answer, and are printed with the solutions.
    Reveal,
    Explanation,
    Picture,
    Table,
    Quiz,
    Ask,
}

impl SectionKind {
    fn classes(self) -> &'static str {
        match self {
            SectionKind::Text => "text",
            SectionKind::Board => "board",
            SectionKind::Book => "board book",
            SectionKind::Reveal => "board reveal",
            SectionKind::Explanation => "text reveal",
            SectionKind::Picture => "picture",
            SectionKind::Table => "table",
            SectionKind::Quiz => "quiz",
            SectionKind::Ask => "ask",
        }
    }

    /// Whether paper has something here to count, and to ask about.
    pub fn is_diagram(self) -> bool {
        use SectionKind::{Ask, Explanation, Reveal, Text};
        !matches!(self, Text | Reveal | Explanation | Ask)
    }
}

/// A picture and its text form.
struct Illustration {
    svg: Html,
    words: String,
    caption: Option<String>,
}

struct Question {
    number: usize,
    words: Html,
    turn: Option<String>,
    hint: Option<Html>,
}

/// Makes articles, and gathers what the end of the page holds.
#[derive(Default)]
pub struct ArticleMaker {
    pub look: Look,
    pub has_solutions: bool,
    /// Whether each slide is printed as just one diagram.
    pub is_grid: bool,
    /// Sets this page's questions apart from another's, where a browser keeps progress.
    pub title: String,
    pub questions: usize,
    /// For each question, its solution and then any boards that show it.
    pub solutions: Vec<Vec<Html>>,
    pub data: ScriptData,
}

impl ArticleMaker {
    pub fn article(&mut self, slide: &Slide) -> Result<Article> {
        let (text, afterword) = (Html::passages(&slide.passages), Html::passages(&slide.afterword));
        let mut article = Article {
            heading: slide.title.as_deref().map(|title| Html::isolated([one_line(title)], "")),
            section: PageSection { text, afterword, ..PageSection::default() },
            ..Article::default()
        };
        let section = &mut article.section;
        match &slide.body {
            SlideBody::Nothing => {}
            SlideBody::Board(tree, below) => self.board(&mut article, tree, *below, None),
            SlideBody::Game(tree, below) => {
                let header = GameHeader::of(&tree[0].game);
                article.heading = article.heading.map(|_| Html::isolated(&header.names, " – "));
                let details = Html::isolated(header.details(), " · ");
                section.text = if details.is_empty() {
                    details
                } else {
                    details.within(r#"p class="details""#)
                };
                self.board(&mut article, tree, *below, Some(header.outcome));
            }
            SlideBody::Picture(scene) => {
                scene.check_picture_size()?;
                if let Scene::Table(table) = &**scene {
                    (section.kind, section.body) = (SectionKind::Table, Html::table(table));
                    article.is_long = table.rows.len() > SHORT_STRETCH / 2;
                } else {
                    (section.kind, section.figure) = (SectionKind::Picture, Some(self.draw(scene)));
                }
            }
            SlideBody::Quiz(lead, quiz) => self.quiz(section, lead, quiz)?,
            SlideBody::Ask(ask) => self.ask(section, ask),
        }
        if let Some(question) = slide.reveals {
            self.print_with_solution(question, &mut article.section);
        }
        Ok(article)
    }

    fn draw(&self, scene: &Scene) -> Illustration {
        let svg = Html::trusted(scene.to_inline_svg(self.look));
        Illustration { svg, words: scene.describe(), caption: None }
    }

    fn diagram(&self, tree: &FlatTree, node: usize, below: Color) -> Illustration {
        let caption = (node > 0).then(|| format!("After {}", tree[node].label(true)));
        let scene = Scene::Board(Diagram::of_game(&tree[node].game, below));
        Illustration { caption, ..self.draw(&scene) }
    }

    /// A whole game comes with its outcome.
    fn board(
        &mut self,
        article: &mut Article,
        tree: &FlatTree,
        below: Color,
        outcome: Option<Outcome>,
    ) {
        let printed = match outcome {
            Some(_) => moves::game_diagrams(tree),
            None => moves::lesson_diagrams(tree),
        };
        let is_much = outcome.is_some() || printed.len() > 1 || tree.nodes.len() > SHORT_STRETCH;
        let is_book = !self.is_grid && tree.has_moves() && is_much;
        let diagram = |node| {
            (is_book && printed.contains(&node))
                .then(|| self.diagram(tree, node, below).for_paper())
        };
        let result = outcome.filter(|&outcome| outcome != Outcome::Unknown && tree.has_moves());
        let result =
            result.map(|result| Html::escaped(result.as_str()).within(r#"p class="result""#));
        let text = Html::from_iter([moves::movetext(tree, diagram)].into_iter().chain(result));
        let text = (!text.is_empty()).then(|| text.within(r#"div class="moves""#));

        let said: usize = tree.nodes.iter().map(|node| node.comment.len()).sum();
        article.is_long = printed.len() > 2 || tree.nodes.len() + said / 8 > 5 * SHORT_STRETCH;
        let section = &mut article.section;
        section.kind = if is_book { SectionKind::Book } else { SectionKind::Board };
        section.figure = Some(self.diagram(tree, tree.portrait(), below));
        section.body = graph::of(tree).into_iter().chain(text).collect();
        section.widget = tree.has_moves().then(|| self.data.add_board(tree, below));
    }

    fn print_with_solution(&mut self, question: usize, section: &mut PageSection) {
        let Some(solution) = self.solutions.get_mut(question - 1) else { return };
        section.reveals = Some(question);
        solution.extend(section.figure.as_ref().map(Illustration::for_paper));
        solution.extend([section.text.clone(), section.afterword.clone()]);
        section.kind =
            if section.figure.is_some() { SectionKind::Reveal } else { SectionKind::Explanation };
    }

    fn quiz(&mut self, section: &mut PageSection, lead: &FlatTree, quiz: &Quiz) -> Result<()> {
        let tree = quiz.tree()?;
        section.kind = SectionKind::Quiz;
        let lead_in = lead.lead_in().map(|moves| Html::escaped(&moves).within(r#"p class="lead""#));
        section.afterword = lead_in.unwrap_or_default();
        section.figure = Some(self.diagram(&tree, 0, quiz.side()));
        let (turn, hint) = (Some(quiz.turn_in_words()), quiz.hint.as_deref().map(Html::inline));
        section.question = Some(Question { turn, hint, ..self.question(&quiz.question) });
        if self.has_solutions {
            let position = section.figure.as_ref().map(|figure| &figure.words);
            let id = self.solve(moves::movetext(&tree, |_| None), (&quiz.question, position));
            section.widget = Some(self.data.add_quiz(quiz, &tree, &id)?);
        }
        Ok(())
    }

    fn ask(&mut self, section: &mut PageSection, ask: &Ask) {
        (section.kind, section.question) = (SectionKind::Ask, Some(self.question(&ask.question)));
        if self.has_solutions {
            let answer = Html::text(&ask.answer.to_string()).within(r#"p class="line" dir="auto""#);
            let id = self.solve(answer, (&ask.question, None));
            section.widget = Some(self.data.add_ask(ask, &id));
        }
    }

    fn question(&mut self, words: &str) -> Question {
        self.questions += 1;
        Question { number: self.questions, words: Html::inline(words), turn: None, hint: None }
    }

    /// Adds the solution of the last question. Gives a name for it, which any change to it changes.
    fn solve(&mut self, solution: Html, question: (&String, Option<&String>)) -> String {
        let id = FxBuildHasher.hash_one((&self.title, question, solution.to_string()));
        self.solutions.push(vec![solution.within(r#"div class="moves""#)]);
        format!("{}-{id:x}", self.questions)
    }
}

impl Illustration {
    fn for_paper(&self) -> Html {
        let caption = self.caption.as_deref().map(|text| Html::escaped(text).within("figcaption"));
        Html::from_iter([self.svg.clone()].into_iter().chain(caption))
            .within(r#"figure class="printed""#)
    }
}
