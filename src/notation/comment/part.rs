//! The grammar inside a comment: words for people, `[%commands]`, and an engine match's report.

use std::ops::Neg;
use std::time::Duration;

use ecow::{EcoString, eco_format};

use crate::chess::Color;

/// What an engine thinks of a position. It is positive when White stands better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    Centipawns(i32),
    /// In so many moves.
    Mate(i32),
}

impl Neg for Evaluation {
    type Output = Evaluation;

    fn neg(self) -> Evaluation {
        match self {
            Evaluation::Centipawns(amount) => Evaluation::Centipawns(amount.saturating_neg()),
            Evaluation::Mate(moves) => Evaluation::Mate(moves.saturating_neg()),
        }
    }
}

impl Evaluation {
    /// Turns one that is positive when `side` stands better into one for White, and back.
    pub fn for_side(self, side: Color) -> Evaluation {
        side.fold_wb(self, -self)
    }

    pub(super) fn command(self) -> EcoString {
        match self {
            Evaluation::Mate(moves) => eco_format!("[%eval #{moves}]"),
            Evaluation::Centipawns(amount) => {
                eco_format!("[%eval {:.2}]", f64::from(amount) / 100.0)
            }
        }
    }

    /// `0.17`, `#-3` or `0.17,20`. With a depth and no decimal point it is in ChessBase's unit.
    fn parse(text: &str) -> Option<Evaluation> {
        let (score, depth) = text.split_once(',').map_or((text, None), |(a, b)| (a, Some(b)));
        match score.strip_prefix('#') {
            Some(moves) => moves.parse().ok().map(Evaluation::Mate),
            None if depth.is_some() && !score.contains('.') => Evaluation::of_chessbase(score),
            None => Evaluation::of_pawns(score),
        }
    }

    fn of_pawns(text: &str) -> Option<Evaluation> {
        let pawns = text.parse::<f64>().ok().filter(|pawns| pawns.abs() < 1e6)?;
        Some(Evaluation::Centipawns((pawns * 100.0).round() as i32))
    }

    /// Centipawns, or 30000 less the half-moves to mate. Anything greater stands for no value.
    pub(super) fn of_chessbase(text: &str) -> Option<Evaluation> {
        let score = i32::from(text.trim().parse::<i16>().ok()?);
        match 30_000 - score.abs() {
            ..0 => None,
            plies @ 0..1_000 => Some(Evaluation::Mate(score.signum() * ((plies + 1) / 2))),
            _ => Some(Evaluation::Centipawns(score)),
        }
    }

    /// `+0.31/14`, or `-M4/20` with the mate in half-moves.
    fn of_report(word: &str) -> Option<Evaluation> {
        let (score, depth) = word.split_once('/')?;
        depth.parse::<u16>().ok()?;
        let Some((sign, plies)) = score.split_once('M') else {
            let has_hundredths = score.split_once('.').is_some_and(|(_, rest)| rest.len() == 2);
            return Evaluation::of_pawns(score).filter(|_| has_hundredths);
        };
        let mate = Evaluation::Mate(plies.parse::<u16>().ok()?.div_ceil(2).into());
        match sign {
            "+" | "" => Some(mate),
            "-" => Some(-mate),
            _ => None,
        }
    }
}

/// The white space before a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    None,
    Space,
    Paragraph,
}

impl Gap {
    fn of(space: &str) -> Gap {
        let line_ends = |end| space.bytes().filter(|&byte| byte == end).count();
        match space.len() {
            0 => Gap::None,
            2.. if line_ends(b'\n') > 1 || line_ends(b'\r') > 1 => Gap::Paragraph,
            _ => Gap::Space,
        }
    }

    pub fn as_str(self) -> &'static str {
        ["", " ", "\n\n"][self as usize]
    }
}

/// What a part says. A value that cannot be read is `None`, and the part is kept all the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PartMeaning {
    Words,
    Clock(Option<Duration>),
    Spent(Option<Duration>),
    Eval(Option<Evaluation>),
    /// An engine's view of its own move.
    MoversEval(Evaluation),
    /// ChessBase's evaluations of a whole game.
    Profile,
    /// The chances of a win, a draw and a loss.
    Odds,
    Arrows,
    Marks,
    Unknown,
}

/// A piece of a comment, in its writer's own spelling.
#[derive(Clone, Debug)]
pub(super) struct CommentPart {
    pub gap: Gap,
    pub written: EcoString,
    pub meaning: PartMeaning,
}

impl CommentPart {
    /// Whether it is spelt as in an engine match's report, which is known only by opening a comment.
    pub fn is_reported(&self) -> bool {
        self.meaning != PartMeaning::Words && !self.written.starts_with('[')
    }

    /// Spells a reported time as a command, which may stand anywhere.
    pub fn respell(&mut self) {
        let (name, time) = match self.meaning {
            PartMeaning::Clock(Some(time)) => ("clk", time),
            PartMeaning::Spent(Some(time)) => ("emt", time),
            _ => return,
        };
        let (whole, millis) = (time.as_secs(), time.subsec_millis());
        let [hours, minutes, seconds] = [whole / 3600, whole / 60 % 60, whole % 60];
        self.written = eco_format!("[%{name} {hours}:{minutes:02}:{seconds:02}.{millis:03}]");
    }

    /// What follows the name of a `[%command]`.
    pub fn argument(&self) -> &str {
        split_command(&self.written).1
    }
}

/// Where the first such byte stands, or else the length. Comments are too short for a search.
#[inline]
fn end_of(text: &str, is_end: impl Fn(u8) -> bool) -> usize {
    text.bytes().position(is_end).unwrap_or(text.len())
}

fn split_command(command: &str) -> (&str, &str) {
    let inside = command.get("[%".len()..command.len() - "]".len()).unwrap_or_default();
    let (name, argument) = inside.split_at(end_of(inside, |byte| byte == b' '));
    (name, argument.trim_ascii())
}

fn meaning_of(command: &str) -> PartMeaning {
    match split_command(command) {
        ("clk", time) => PartMeaning::Clock(clock_time(time)),
        ("emt", time) => PartMeaning::Spent(clock_time(time)),
        ("timestamp", tenths) => PartMeaning::Spent(seconds(tenths).map(|time| time / 10)),
        ("eval", score) => PartMeaning::Eval(Evaluation::parse(score)),
        ("evp", _) => PartMeaning::Profile,
        ("wdl", _) => PartMeaning::Odds,
        ("cal", _) => PartMeaning::Arrows,
        ("csl", _) => PartMeaning::Marks,
        _ => PartMeaning::Unknown,
    }
}

/// `12` or `1.321`.
fn seconds(text: &str) -> Option<Duration> {
    if text.contains(':') { None } else { clock_time(text) }
}

/// `1:30:49`, `0:02:32.3` or `2:32`.
fn clock_time(text: &str) -> Option<Duration> {
    let (mut total, mut field, mut bytes) = (0u32, None::<u32>, text.bytes());
    let digit = |byte: u8| char::from(byte).to_digit(10);
    for byte in bytes.by_ref().take_while(|&byte| byte != b'.') {
        match byte {
            b':' => total = total.checked_add(field.take()?)?.checked_mul(60)?,
            _ => field = Some(field.unwrap_or(0).checked_mul(10)?.checked_add(digit(byte)?)?),
        }
    }
    let (mut nanos, mut unit) = (0, 1_000_000_000);
    for byte in bytes {
        unit /= 10;
        nanos += unit * digit(byte)?;
    }
    Some(Duration::new(total.checked_add(field?)?.into(), nanos))
}

/// Cuts a comment into its parts. The first has a space before it.
pub(super) fn split(comment: &str, mut found: impl FnMut(CommentPart)) {
    let mut rest = report(comment.trim_ascii(), &mut found);
    let mut gap = Gap::Space;
    while !rest.is_empty() {
        let end = rest.len().min(end_of(rest, |byte| byte == b']') + 1);
        let piece;
        (piece, rest) = rest.split_at(end);
        let opening = piece.as_bytes().windows(2).rposition(|pair| pair == b"[%");
        let (words, command) =
            piece.split_at(opening.filter(|_| piece.ends_with(']')).unwrap_or(end));
        gap = paragraphs(words, gap, &mut found);
        if !command.is_empty() {
            let written = on_one_line(command);
            found(CommentPart { gap, meaning: meaning_of(&written), written });
            gap = Gap::None;
        }
    }
}

fn on_one_line(command: &str) -> EcoString {
    if !command.bytes().any(|byte| byte.is_ascii_control()) {
        return command.into();
    }
    Vec::from_iter(command.split_ascii_whitespace()).join(" ").into()
}

/// Finds a part for each paragraph, whose lines are joined. Gives the gap after the last.
fn paragraphs(mut text: &str, mut gap: Gap, found: &mut impl FnMut(CommentPart)) -> Gap {
    let mut written = EcoString::new();
    loop {
        let rest = text.trim_ascii_start();
        let space = Gap::of(&text[..text.len() - rest.len()]);
        if written.is_empty() {
            gap = gap.max(space);
        } else if space == Gap::Paragraph || rest.is_empty() {
            found(CommentPart {
                gap,
                written: std::mem::take(&mut written),
                meaning: PartMeaning::Words,
            });
            gap = space;
        } else {
            written.push(' ');
        }
        if rest.is_empty() {
            return gap;
        }
        let end = end_of(rest, |byte| byte.is_ascii_whitespace());
        written.push_str(&rest[..end]);
        text = &rest[end..];
    }
}

/// Takes the report with which an engine match opens a comment: `+0.31/14 1.2s, tl=58.8s`.
fn report<'a>(comment: &'a str, found: &mut impl FnMut(CommentPart)) -> &'a str {
    let time = |word: &str| seconds(word.strip_suffix('s')?);
    const SEQUELS: [&str; 4] = [", White ", ", Black ", ", Draw ", ", tl="];
    let (mut rest, mut has_time) = (comment, false);
    while rest.starts_with(|c: char| c.is_ascii_digit() || "+-Mt".contains(c)) {
        let (written, after) = rest.split_at(rest.find([' ', '\n', '\r']).unwrap_or(rest.len()));
        let (word, is_first) = (written.trim_end_matches(','), rest.len() == comment.len());
        // A time that opens a sentence, as in `30s left` and `1970s, a golden age`, is no report.
        let has_sequel = SEQUELS.iter().any(|sequel| rest[word.len()..].starts_with(sequel));
        let stands_alone = !is_first || after.is_empty() || has_sequel;
        let meaning = match (Evaluation::of_report(word), word.strip_prefix("tl=").and_then(time)) {
            (Some(evaluation), _) if is_first => PartMeaning::MoversEval(evaluation),
            (_, left @ Some(_)) => PartMeaning::Clock(left),
            _ if stands_alone && !has_time && time(word).is_some() => {
                PartMeaning::Spent(time(word))
            }
            _ => break,
        };
        has_time |= matches!(meaning, PartMeaning::Spent(_));
        found(CommentPart { gap: Gap::Space, written: written.into(), meaning });
        rest = after.trim_ascii_start();
    }
    rest
}
