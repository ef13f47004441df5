//! The user's text as HTML. All of it is escaped here, or by the template.

use std::fmt::{self, Display, Write};

use askama::filters::{self, Escaper, HtmlSafe};

use crate::base::prose;
use crate::base::text::printable;
use crate::draw::{Look, Scene};
use crate::game::{FlatToken, FlatTree};
use crate::lesson::Passage;

/// Markup that the template puts in as it is.
#[derive(Default)]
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

    pub fn text(text: &str) -> Html {
        let mut escaped = String::with_capacity(text.len());
        filters::Html.write_escaped_str(&mut escaped, &printable(text)).ok();
        Html(escaped)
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

    pub fn paragraphs(text: &str) -> Html {
        prose::paragraphs(text)
            .iter()
            .map(|paragraph| Html::inline(paragraph).within("p"))
            .collect()
    }

    pub fn passages(passages: &[Passage]) -> Html {
        let passages = passages.iter().map(|passage| match passage {
            Passage::Said(words) => Html::paragraphs(words),
            Passage::Printed(lines) => Html::text(lines).within("pre"),
            Passage::Pause => Html::default(),
        });
        passages.collect()
    }

    /// Moves that the script can step to, with their comments, and any diagrams for paper.
    pub fn moves(tree: &FlatTree, printed: impl Fn(usize) -> Option<Illustration>) -> Html {
        let mut html = String::new();
        let diagram = |node| {
            printed(node).map(|figure| format!(r#"<span class="printed">{}</span>"#, figure.svg))
        };
        html.extend(diagram(0));
        for token in tree.tokens() {
            if matches!(token, FlatToken::Close) {
                html.truncate(html.trim_end().len());
            }
            let written = match token {
                FlatToken::Open => write!(html, r#"<span class="variation">("#),
                FlatToken::Close => write!(html, ")</span> "),
                FlatToken::Move { node, label } => {
                    let (label, diagram) = (Html::text(&label), diagram(node).unwrap_or_default());
                    write!(html, r#"<b data-stop="{node}">{label}</b>{diagram} "#)
                }
                FlatToken::Comment { node, words } => {
                    write!(html, r#"<span data-said="{node}">{}</span> "#, Html::inline(&words))
                }
            };
            written.ok();
        }
        Html(html)
    }

    fn within(self, tag: &str) -> Html {
        Html(format!("<{tag}>{self}</{tag}>"))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A picture and its text form.
pub struct Illustration {
    pub svg: Html,
    pub words: String,
}

impl Illustration {
    pub fn of(scene: &Scene, look: Look) -> Illustration {
        Illustration { svg: Html(scene.to_inline_svg(look)), words: scene.describe() }
    }
}
