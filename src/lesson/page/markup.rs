//! The user's text as HTML. All of it is escaped here, or by a template.

use std::fmt::{self, Display};
use std::sync::LazyLock;

use askama::filters::{self, Escaper, HtmlSafe};
use regex::Regex;

use crate::base::prose;
use crate::base::text::printable;
use crate::draw::{Cell, Table};
use crate::lesson::deck::Passage;

/// Moves with their numbers, or a result.
static NOTATION: LazyLock<Regex> = LazyLock::new(|| {
    let played =
        r"(?:[0-9]+\.+ ?)?(?:[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](?:=[QRBN])?|O-O(?:-O)?)[+#!?]*";
    Regex::new(&format!("{played}(?: {played})*|1/2-1/2|½-½|1-0|0-1|0-0(?:-0)?"))
        .expect("a sound pattern")
});

/// Markup that a template puts in as it is.
#[derive(Clone, Default)]
pub struct Html(String);

impl HtmlSafe for Html {}

impl Display for Html {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromIterator<Html> for Html {
    fn from_iter<I: IntoIterator<Item = Html>>(parts: I) -> Html {
        Html(parts.into_iter().map(|part| part.0).collect())
    }
}

impl Html {
    /// Markup that chs itself wrote.
    pub fn trusted(markup: String) -> Html {
        Html(markup)
    }

    pub fn escaped(text: &str) -> Html {
        let mut escaped = String::with_capacity(text.len());
        filters::Html.write_escaped_str(&mut escaped, &printable(text)).ok();
        Html(escaped)
    }

    /// Plain text. Among Hebrew or Arabic letters, moves and results still run from the left.
    pub fn text(text: &str) -> Html {
        let runs_leftward = |sign| matches!(sign, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fefc}');
        if !text.contains(runs_leftward) {
            return Html::escaped(text);
        }
        let (mut parts, mut done) = (Vec::new(), 0);
        for found in NOTATION.find_iter(text) {
            let notation = Html::escaped(found.as_str()).within(r#"bdi dir="ltr""#);
            parts.extend([Html::escaped(&text[done..found.start()]), notation]);
            done = found.end();
        }
        parts.into_iter().chain([Html::escaped(&text[done..])]).collect()
    }

    /// Texts that each run their own way, in an order that runs from the left.
    pub fn isolated(texts: impl IntoIterator<Item = impl AsRef<str>>, between: &str) -> Html {
        let texts = texts.into_iter().map(|text| Html::text(text.as_ref()).within("bdi").0);
        Html(Vec::from_iter(texts).join(between))
    }

    /// Text with Markdown emphasis.
    pub fn inline(text: &str) -> Html {
        let runs = prose::runs(text).into_iter().map(|(run, emphasis)| {
            let tags = [
                (emphasis.is_code, "code"),
                (emphasis.is_italic, "em"),
                (emphasis.is_bold, "strong"),
            ];
            tags.iter()
                .filter(|(is_on, _)| *is_on)
                .fold(Html::text(run), |html, (_, tag)| html.within(tag))
        });
        runs.collect()
    }

    pub fn passages(passages: &[Passage]) -> Html {
        let paragraph = |words: &String| Html::inline(words).within(r#"p dir="auto""#);
        let passages = passages.iter().map(|passage| match passage {
            Passage::Said(words) => prose::paragraphs(words).iter().map(paragraph).collect(),
            Passage::Printed(lines) => Html::escaped(lines).within(r#"pre tabindex="0""#),
            Passage::Pause => Html::default(),
        });
        passages.collect()
    }

    /// One that is too wide scrolls by itself.
    pub fn table(table: &Table) -> Html {
        let row = |cells: &[Cell], tag: &str| {
            let cell = |Cell { text, is_number }: &Cell| {
                let kind = if *is_number { r#"class="number""# } else { r#"dir="auto""# };
                Html::text(text).within(&format!("{tag} {kind}"))
            };
            Html::from_iter(cells.iter().map(cell)).within("tr")
        };
        let head = table.heading().map(|cells| row(&cells, "th").within("thead"));
        let body = Html::from_iter(table.rows.iter().map(|cells| row(cells, "td"))).within("tbody");
        let table_tag = format!(r#"table style="--cells:{}""#, table.columns.len());
        let whole = Html::from_iter(head.into_iter().chain([body])).within(&table_tag);
        whole.within(r#"div class="scroller" tabindex="0""#)
    }

    /// Inside an element, given as its name and any attributes.
    pub fn within(self, tag: &str) -> Html {
        let name = tag.split_once(' ').map_or(tag, |(name, _)| name);
        Html(format!("<{tag}>{self}</{name}>"))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
