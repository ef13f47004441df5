//! A deck as one web page, which prints as a worksheet or a book.

mod article;
mod data;
mod graph;
mod markup;
mod moves;
mod sheets;

use std::io::Write;
use std::num::NonZero;
use std::path::Path;

use askama::Template;

use self::article::{Article, ArticleMaker, SectionKind};
use self::markup::Html;
use self::sheets::{Grid, SheetRow};
use super::deck::{Deck, Slide, SlideBody};
use super::header::GameHeader;
use crate::base::text::one_line;
use crate::base::{Result, interrupt};
use crate::draw;

/// Each module comes after those that it needs in order to load.
const SCRIPT: [&str; 14] = [
    include_str!("script/data.js"),
    include_str!("script/dom.js"),
    include_str!("script/tree.js"),
    include_str!("script/board.js"),
    include_str!("script/viewer.js"),
    include_str!("script/judge.js"),
    include_str!("script/progress.js"),
    include_str!("script/question.js"),
    include_str!("script/hand.js"),
    include_str!("script/quiz.js"),
    include_str!("script/widgets.js"),
    include_str!("script/contents.js"),
    include_str!("script/keys.js"),
    include_str!("script/main.js"),
];
const STYLE: &str =
    concat!(include_str!("common.css"), include_str!("screen.css"), include_str!("print.css"));

/// So many games of a collection are ready when the page opens.
const GAMES_AT_ONCE: usize = 12;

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

#[derive(Template)]
#[template(path = "page.html", config = "src/lesson/page/askama.toml")]
struct PageTemplate {
    title: String,
    heading: Html,
    grid: Option<Grid>,
    figures: Html,
    /// The names and details of each game in a collection.
    contents: Vec<[Html; 2]>,
    sheets: Vec<Vec<SheetRow>>,
    has_questions: bool,
    solutions: Vec<Vec<Html>>,
    data: Html,
}

impl Handout {
    /// The page takes its title from the name of `file`, unless the lesson opens with its own.
    pub fn write(self, deck: &Deck, file: &Path, out: &mut dyn Write) -> Result<()> {
        let is_collection =
            matches!(&deck.slides[..], [Slide { body: SlideBody::Game(..), .. }, _, ..]);
        let own = deck.slides.first().and_then(|first| first.title.as_deref());
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let title = one_line(own.filter(|_| !is_collection).unwrap_or(&stem)).into_owned();
        let mut maker = ArticleMaker {
            look: deck.look,
            has_solutions: self.has_solutions,
            is_grid: self.per_page.is_some(),
            title,
            ..ArticleMaker::default()
        };
        let mut articles = articles(deck, &mut maker)?;
        let contents = if is_collection { list_games(deck, &mut articles) } else { Vec::new() };
        let first = articles.first_mut().filter(|_| !is_collection);
        let heading = first.and_then(|first| first.heading.take());
        let grid = self.per_page.map(Grid::of);
        let page = PageTemplate {
            heading: heading.unwrap_or_else(|| Html::isolated([&maker.title], "")),
            title: maker.title,
            grid,
            figures: Html::trusted(draw::svg_defs(deck.look)),
            contents,
            sheets: sheets::lay_out(articles, grid),
            has_questions: maker.questions > 0,
            solutions: maker.solutions,
            data: maker.data.into_html(),
        };
        Ok(page.write_into(out)?)
    }
}

/// An `ask` under no new title joins the picture that it is about.
fn articles(deck: &Deck, maker: &mut ArticleMaker) -> Result<Vec<Article>> {
    let mut articles = Vec::<Article>::new();
    for slide in &deck.slides {
        interrupt::check()?;
        let article = maker.article(slide)?;
        let goes_on = article.section.kind == SectionKind::Ask && article.heading.is_none();
        match articles.last_mut().filter(|last| goes_on && last.section.kind.is_diagram()) {
            Some(last) => last.asks.push(article.section),
            None => articles.push(article),
        }
    }
    Ok(articles)
}

/// Numbers the games of a collection, and gives their rows in its list.
fn list_games(deck: &Deck, articles: &mut [Article]) -> Vec<[Html; 2]> {
    let games = deck.slides.iter().zip(articles).zip(1..);
    let rows = games.filter_map(|((slide, article), number)| {
        let SlideBody::Game(tree, _) = &slide.body else { return None };
        (article.game, article.waits) = (Some(number), number > GAMES_AT_ONCE);
        let heading =
            article.heading.get_or_insert_with(|| Html::escaped(&format!("No. {number}")));
        Some([heading.clone(), Html::isolated(GameHeader::of(&tree[0].game).details(), " · ")])
    });
    rows.collect()
}

/// The modules as one, since a page that is a single file has nowhere to import from.
fn script() -> String {
    let lines = SCRIPT.iter().flat_map(|module| module.split_inclusive('\n'));
    let own = lines.filter(|line| !line.starts_with("import "));
    own.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect()
}
