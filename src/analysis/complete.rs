//! The words that could stand where the cursor is.

use std::path::Path;

use super::document::Analysis;
use super::paths::{self, MOST_OFFERS};
use super::tokens::TokenClass;
use super::usage;
use crate::base::Span;
use crate::chess::{Color, Move, Position, Role, Square, words};
use crate::commands::{self, help};
use crate::notation::Letters;
use crate::reach::Named;
use crate::runtime::ops::Field;
use crate::runtime::{Body, Command, Kind, Parameter};
use crate::syntax::trace::{Expected, Mark};
use crate::syntax::{Form, word};

const USUAL_TAGS: [&str; 10] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "Result",
    "WhiteElo",
    "BlackElo",
    "TimeControl",
];

pub struct Completions {
    /// Where the text starts that an offer would replace. It ends at the cursor.
    pub start: usize,
    pub offers: Vec<Offer>,
}

pub struct Offer {
    pub label: String,
    /// What to write. It ends in a space where the word is whole and another may follow.
    pub replacement: String,
    pub class: TokenClass,
    /// What it does, in a line.
    pub summary: String,
}

impl Offer {
    fn new(class: TokenClass, label: impl Into<String>) -> Offer {
        let label = label.into();
        let ending =
            if matches!(class, TokenClass::Variable | TokenClass::Field) { "" } else { " " };
        Offer { replacement: format!("{label}{ending}"), label, class, summary: String::new() }
    }

    fn of_command(command: &Command) -> Offer {
        let is_keyword = matches!(command.body, Body::Keyword);
        let class = if is_keyword { TokenClass::Keyword } else { TokenClass::Command };
        Offer { summary: command.summary.into(), ..Offer::new(class, command.name) }
    }
}

fn each<T: Into<String>>(class: TokenClass, labels: impl IntoIterator<Item = T>) -> Vec<Offer> {
    labels.into_iter().map(|label| Offer::new(class, label)).collect()
}

impl<'a> Analysis<'a> {
    pub fn completions(&self, cursor: usize) -> Completions {
        let typed = &self.text()[..cursor];
        let mark = self.marks_in(Span::new(0, cursor)).last();
        let mark = mark.filter(|(span, _)| cursor <= span.range().end).map(|&(_, mark)| mark);
        let stem = typed.trim_end_matches(word::is_name_char);
        let (start, offers) = match mark {
            Some(Mark::Comment) => (cursor, Vec::new()),
            _ if stem.ends_with('$') => {
                (stem.len() - 1, matching(self.variables(cursor), &typed[stem.len() - 1..]))
            }
            Some(Mark::Text | Mark::OpenText(_)) => self.in_quotes(cursor),
            _ => {
                // A path holds dots, but a move number is no part of the move that it touches.
                let is_argument = mark == Some(Mark::Word);
                let ends =
                    |c| word::ends_bare(c) || c == '[' || !is_argument && ".=+*/:^".contains(c);
                let start = typed.trim_end_matches(|c| !ends(c)).len();
                (start, self.in_place_of(&typed[start..], &self.up_to(start)))
            }
        };
        Completions { start, offers }
    }

    /// What the usages of a command say after its name, if the text ends just there.
    pub fn reminder(&self) -> Option<String> {
        self.trace.expected.iter().find_map(|expected| match expected {
            Expected::Argument { name, earlier } if earlier.is_empty() => {
                usage::reminder(self.usages(*name))
            }
            _ => None,
        })
    }

    /// The analysis of the text before `end`, whose parser has noted what it expected there.
    fn up_to(&self, end: usize) -> Analysis<'a> {
        Analysis::new(self.source.with_text(&self.text()[..end]), self.context)
    }

    fn variables(&self, cursor: usize) -> Vec<Offer> {
        let own = self.definitions.variables_at(cursor).map(|variable| variable.name());
        let names =
            own.chain(self.context.workspace().variables().map(|(name, _)| name)).chain(["it"]);
        each(TokenClass::Variable, names.map(|name| format!("${name}")))
    }

    fn in_quotes(&self, cursor: usize) -> (usize, Vec<Offer>) {
        let Some(&(_, Mark::OpenText(start))) = self.up_to(cursor).trace.marks.last() else {
            return (cursor, Vec::new());
        };
        let mut letters = self.text()[start..cursor].chars();
        let quote = letters.next().filter(|quote| matches!(quote, '"' | '\''));
        let takes_path = quote.is_some() && self.up_to(start).expects_path();
        (start, if takes_path { self.paths(letters.as_str(), quote) } else { Vec::new() })
    }

    fn in_place_of(&self, word: &str, before: &Analysis) -> Vec<Offer> {
        let moves = || {
            let position = before.final_position();
            let letters = self.letters().at(before.text().len());
            each(
                TokenClass::Move,
                position.map(|at| legal_moves(&at, word, letters)).unwrap_or_default(),
            )
        };
        let mut offers = Vec::new();
        let expected = &before.trace.expected;
        let parameters = before.next_parameters();
        for (index, expectation) in expected.iter().enumerate() {
            offers.extend(match expectation {
                _ if expected[..index].contains(expectation) => continue,
                // With nothing to go by, the moves are the short list, and `help` has the long one.
                Expected::Statement if word.is_empty() => moves(),
                Expected::Statement => {
                    self.callable(|usage| !usage.is_stage()).into_iter().chain(moves()).collect()
                }
                Expected::Move => moves(),
                Expected::Stage => self.callable(|usage| {
                    usage.is_stage() || gives_value(usage) && !word.is_empty() && usage.accepts(1)
                }),
                Expected::Value => {
                    let mut offers = self.callable(|usage| {
                        let form = self.context.lexicon().form(usage.name);
                        gives_value(usage) || matches!(form, Form::Test { .. })
                    });
                    offers.extend(each(TokenClass::Keyword, ["not", "true", "false", "none"]));
                    offers.extend(each(TokenClass::Word, Color::ALL.map(words::colour)));
                    offers
                }
                Expected::Field => each(TokenClass::Field, self.fields()),
                Expected::Keyword(keyword) if !word.is_empty() => {
                    each(TokenClass::Keyword, [*keyword])
                }
                Expected::Operator if !word.is_empty() && parameters.is_empty() => {
                    each(TokenClass::Keyword, ["and", "or", "in", "not in", "contains", "like"])
                }
                Expected::Argument { .. } | Expected::Keyword(_) | Expected::Operator => continue,
            });
        }
        for parameter in parameters {
            offers.extend(each(TokenClass::Word, parameter.words.iter().copied()));
            offers.extend(match parameter.kind {
                Kind::Move => moves(),
                Kind::Topic => self.callable(|_| false),
                _ => Vec::new(),
            });
            offers.extend(values(parameter, word));
        }
        let mut offers = matching(offers, word);
        if before.expects_path() {
            offers.extend(self.paths(word, None));
        }
        offers
    }

    /// The functions, and the commands that fit.
    fn callable(&self, fits: impl Fn(&Command) -> bool) -> Vec<Offer> {
        let own = self.functions().map(|function| {
            let summary = function.doc.lines().next().unwrap_or_default().to_owned();
            Offer { summary, ..Offer::new(TokenClass::Function, function.name()) }
        });
        let known = self
            .context
            .workspace()
            .functions()
            .map(|own| Offer::new(TokenClass::Function, own.name.as_str()));
        let commands = commands::all().filter(|command| fits(command)).map(Offer::of_command);
        own.chain(known).chain(commands).collect()
    }

    /// The fields of moves and squares, and all the fields, keys and columns that the text names.
    fn fields(&self) -> impl Iterator<Item = &str> {
        let marks = self.trace.marks.iter().filter(|(_, mark)| *mark == Mark::Field);
        let named = marks.filter(|(span, _)| span.range().end < self.text().len());
        let columns =
            self.trace.marks.iter().filter(|(_, m)| matches!(m, Mark::Call | Mark::Stage));
        let columns = columns
            .flat_map(|&(span, _)| self.usages(span))
            .flat_map(|usage| if let Kind::Rows(columns) = usage.returns { columns } else { &[] });
        let named = named.map(|&(span, _)| self.source.slice(span).trim_end_matches(':'));
        named.chain(columns.copied()).chain(Field::built_in().map(|name| -> &str { name }))
    }

    /// The usages of the command that is named here, which may stand where it does.
    fn usages(&self, name: Span) -> impl Iterator<Item = &'static Command> {
        let is_piped = matches!(self.marks_in(name), [(_, Mark::Stage)]);
        let name = Some(self.source.slice(name)).filter(|name| !self.is_function(name));
        name.into_iter()
            .flat_map(commands::called)
            .filter(move |usage| usage.is_stage() == is_piped)
    }

    /// The parameters that an argument at the end of the text could be for.
    fn next_parameters(&self) -> Vec<Parameter> {
        let of_call = |expected: &Expected| {
            let Expected::Argument { name, earlier } = expected else { return None };
            let earlier = Vec::from_iter(earlier.iter().map(|&span| self.source.slice(span)));
            Some(self.usages(*name).flat_map(|u| usage::next_parameters(u, &earlier)).collect())
        };
        self.trace.expected.iter().find_map(of_call).unwrap_or_default()
    }

    fn expects_path(&self) -> bool {
        let is_path = |p: &Parameter| matches!(p.kind, Kind::File | Kind::Loadable | Kind::NewFile);
        self.next_parameters().iter().any(is_path)
    }

    /// From the script's folder, or at the prompt from the current one.
    fn paths(&self, typed: &str, quote: Option<char>) -> Vec<Offer> {
        let base = self.source.path().and_then(Path::parent).unwrap_or(Path::new("."));
        let offer =
            |(name, replacement)| Offer { replacement, ..Offer::new(TokenClass::Text, name) };
        paths::starting_with(typed, quote, base).into_iter().map(offer).collect()
    }
}

fn gives_value(command: &Command) -> bool {
    matches!(command.body, Body::Read(_) | Body::Ask(_) | Body::Source(_))
}

/// The values that can be listed for a parameter.
fn values(parameter: Parameter, word: &str) -> Vec<Offer> {
    let squares = || each(TokenClass::Word, Square::ALL.map(|square| square.to_string()));
    let mut offers = match parameter.kind {
        Kind::Colour => each(TokenClass::Word, Color::ALL.map(words::colour)),
        Kind::Man if word.is_empty() => each(TokenClass::Word, "KQRBNPkqrbnp".chars()),
        Kind::Man => each(TokenClass::Word, Role::ALL.map(words::role)),
        Kind::Leaper => each(TokenClass::Word, Named::all_names()),
        Kind::TagName => each(TokenClass::Word, USUAL_TAGS),
        Kind::Topic => each(TokenClass::Word, help::subjects()),
        Kind::Lesson => each(TokenClass::Word, commands::lesson_names()),
        Kind::Square | Kind::Squares => return squares(),
        _ => Vec::new(),
    };
    // A parameter has one kind, but `put` takes men and squares in turn.
    if parameter.choices().any(|choice| choice == "SQUARE") {
        offers.extend(squares());
    }
    offers
}

/// In SAN, and as moves by hand once the word has named the square that they start from.
fn legal_moves(position: &Position, word: &str, letters: Letters) -> Vec<String> {
    let by_hand = |(from, to): (Square, Square)| {
        let is_wanted = word.starts_with(&from.to_string());
        (is_wanted && position.as_ordinary_move(from, to).is_some()).then(|| format!("{from}-{to}"))
    };
    let spell = |m: Move| {
        m.squares().and_then(by_hand).unwrap_or_else(|| letters.show(&position.san(m).to_string()))
    };
    position.moves().into_iter().map(spell).collect()
}

/// The offers that start as `typed` does or, failing that, do so in another letter case.
fn matching(mut offers: Vec<Offer>, typed: &str) -> Vec<Offer> {
    if offers.iter().any(|offer| offer.label.starts_with(typed)) {
        offers.retain(|offer| offer.label.starts_with(typed));
    } else {
        offers.retain(|offer| offer.label.to_lowercase().starts_with(&typed.to_lowercase()));
    }
    offers.sort_by(|a, b| a.label.cmp(&b.label));
    offers.dedup_by(|a, b| a.label == b.label);
    offers.truncate(MOST_OFFERS);
    offers
}
