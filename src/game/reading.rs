//! Movetext played onto a game: the one way from tokens to a tree, for files and typed lines.

use super::misplaced::VariationStart;
use super::notes::Notes;
use super::tags;
use super::tree::Game;
use crate::base::{Error, Result, Span, interrupt, limit};
use crate::chess::{Edit, Intent, Position, Square, Step};
use crate::notation::movetext::{Dialect, Reader};
use crate::notation::tag::Tag;
use crate::notation::{Comment, Content, Letters, MoveCache, Token, moves, numbering};

/// What becomes of a move by hand that is no chess move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rules {
    /// It is made, with a note.
    #[default]
    Warn,
    /// It is refused.
    On,
    Off,
}

impl Rules {
    pub const ALL: [Rules; 3] = [Rules::Warn, Rules::On, Rules::Off];

    pub fn name(self) -> &'static str {
        ["warn", "on", "off"][self as usize]
    }

    /// [`Rules::step`] for a move in other letters, which a refusal then uses too.
    pub fn step_in(
        self,
        letters: Letters,
        position: &Position,
        intent: Intent,
        written: &[u8],
        objections: &mut Vec<String>,
    ) -> Result<Step> {
        if letters == Letters::ENGLISH {
            return self.step(position, intent, written, objections);
        }
        let english = letters.to_english(&String::from_utf8_lossy(written));
        let step = self.step(position, intent, english.as_bytes(), objections);
        step.map_err(|error| error.reworded(|words| letters.show_all(words)))
    }

    /// The step that a written move means. If it is made by hand, any objection is added.
    pub fn step(
        self,
        position: &Position,
        intent: Intent,
        written: &[u8],
        objections: &mut Vec<String>,
    ) -> Result<Step> {
        let by_hand = (self != Rules::On).then(|| moves::parse_hand_move(written)).flatten();
        let Some((from, to)) = by_hand else {
            return position.find(intent, &String::from_utf8_lossy(written)).map(Step::Move);
        };
        if let Some(m) = position.as_ordinary_move(from, to) {
            return Ok(Step::Move(m));
        }
        if self == Rules::Warn {
            objections.push(format!(
                "{from}-{to} is no chess move: {}",
                position.hand_objection(from, to)
            ));
        }
        Ok(Step::Edit(Edit::Hand { from, to }))
    }
}

/// What a stretch of movetext has made of a game.
pub struct Reading {
    pub game: Game,
    /// The game before each typed move outside variations, for `undo`.
    pub earlier: Vec<Game>,
    pub has_tags: bool,
    /// Why each move by hand was no chess move.
    pub objections: Vec<String>,
    /// For each typed move whose `+` or `#` is not true, a note that says so.
    pub false_signs: Vec<String>,
}

impl Reading {
    /// Plays the statement that starts at `offset` in a script.
    pub fn typed(
        game: Game,
        script: &str,
        offset: usize,
        rules: Rules,
        letters: Letters,
    ) -> Result<Reading> {
        let reader = Reader::new(script.as_bytes(), offset, 0, Dialect::Typed).in_letters(letters);
        let mut scout = reader.clone();
        let mut tokens = std::iter::from_fn(|| scout.next_token().ok().flatten());
        let is_numbered = tokens.any(|token| matches!(token, Token::Number(_)));
        Builder::new(game, script, reader, if is_numbered { Rules::On } else { rules }).finish()
    }

    /// Reads the text of one game from a PGN file.
    pub(super) fn file(text: &str) -> Result<Game> {
        let reader = Reader::new(text.as_bytes(), 0, 0, Dialect::File);
        Ok(Builder::new(Game::default(), text, reader, Rules::On).finish()?.game)
    }
}

fn false_sign(written: &[u8], after: &Position) -> Option<String> {
    let claim = match written.iter().rfind(|sign| b"+#".contains(sign))? {
        b'#' if !after.is_checkmate() => "mate",
        b'+' if !after.is_check() => "check",
        _ => return None,
    };
    Some(format!("{} is written as a {claim}, but is none", String::from_utf8_lossy(written)))
}

/// A variation that is open.
struct OpenVariation {
    /// The branch that it is an alternative to, unless it opened before any move of another.
    resume: Option<usize>,
    steps: usize,
    /// Annotations met before its first move.
    opening: Notes,
    /// That of the line which it interrupts.
    drift: i64,
}

struct Builder<'a> {
    made: Reading,
    text: &'a str,
    reader: Reader<'a>,
    rules: Rules,
    detours: Vec<OpenVariation>,
    /// The tags just read, which take effect together.
    section: Vec<Tag<'a>>,
    /// What has been said since a variation closed, which leads up to the next move.
    preface: Option<Comment>,
    /// By how much the written move numbers run ahead of the true ones.
    drift: i64,
}

impl<'a> Builder<'a> {
    fn new(game: Game, text: &'a str, reader: Reader<'a>, rules: Rules) -> Builder<'a> {
        let (earlier, objections, false_signs) = Default::default();
        let made = Reading { game, earlier, has_tags: false, objections, false_signs };
        Builder {
            made,
            text,
            reader,
            rules,
            detours: Vec::new(),
            section: Vec::new(),
            preface: None,
            drift: 0,
        }
    }

    fn finish(mut self) -> Result<Reading> {
        let mut plain_from = None;
        while let Some(token) = self.reader.next_token()? {
            interrupt::check()?;
            if !matches!(token, Token::Tag(_)) {
                self.apply_tags()?;
            }
            self.take(token).map_err(|error| error.at(self.reader.span()))?;
            if matches!(token, Token::Move(_))
                && !self.is_typed()
                && self.reader.offset() >= *plain_from.get_or_insert_with(|| self.plain_from())
            {
                self.play_plain_moves()?;
            }
        }
        self.end_line();
        self.apply_tags()?;
        Ok(self.made)
    }

    /// Where the text has had its last comment, variation and sign on a move.
    fn plain_from(&self) -> usize {
        let text = self.text.as_bytes();
        let last = memchr::memrchr2(b'{', b'(', text).max(memchr::memrchr2(b'!', b'?', text));
        last.map_or(0, |at| at + 1)
    }

    /// Plays on as a streamed game does, which would pass over annotations.
    fn play_plain_moves(&mut self) -> Result<()> {
        let (mut position, mut moves) = (*self.made.game.position(), Vec::with_capacity(128));
        let turn = position.turn();
        let play = |intent: &Intent| {
            moves.push(position.follow(intent)?);
            Some(moves.len() > limit::PLIES)
        };
        MoveCache::with(|cache| self.reader.usual_moves(cache, turn, play));
        self.made.game.extend(&moves);
        self.made.game.ensure_length()
    }

    fn is_typed(&self) -> bool {
        self.reader.dialect() == Dialect::Typed
    }

    fn take(&mut self, token: Token<'a>) -> Result<()> {
        let is_typed_main_line = self.is_typed() && self.detours.is_empty();
        numbering::ensure_in_turn(&self.reader, token, self.made.game.position())?;
        match token {
            Token::Move(intent) => self.play(intent)?,
            Token::Number(number)
                if number.is_first() && is_typed_main_line && self.made.game.ply() > 0 =>
            {
                return Err(Error::new("`1.` begins a game, but moves have been played")
                    .hint("`reset` starts a new game, and `goto start` a variation of this one"));
            }
            Token::Comment(comment) => self.say(&String::from_utf8_lossy(comment)),
            Token::Glyph(glyph) => self.notes().judge(glyph),
            Token::Open => self.open()?,
            Token::Close => self.close(),
            Token::Result(outcome) if self.detours.is_empty() => {
                let stated = self.made.game.tags.get("Result").filter(|tag| tags::is_known(tag));
                if self.is_typed() && !self.made.has_tags || outcome.overrules(stated) {
                    self.made.game.tags.set("Result", Some(outcome.as_str()));
                }
            }
            Token::Tag(tag) => {
                self.end_line();
                self.section.push(tag);
            }
            Token::Number(_) | Token::Result(_) | Token::Filler => {}
        }
        Ok(())
    }

    /// Where an annotation goes now.
    fn notes(&mut self) -> &mut Notes {
        match self.detours.last_mut() {
            Some(detour) if detour.steps == 0 => &mut detour.opening,
            _ => self.made.game.notes_mut(),
        }
    }

    /// Words after a variation keep their place. Clocks and arrows are about the move before it.
    fn say(&mut self, comment: &str) {
        let Some(preface) = &mut self.preface else { return self.notes().say(comment) };
        let [mut words, mut commands] = [(); 2].map(|()| Comment::parse(comment));
        words.retain(|content| content == Content::Words);
        commands.retain(|content| content != Content::Words);
        preface.append(&words.to_string());
        self.add(&commands);
    }

    fn add(&mut self, comment: &Comment) {
        if !comment.is_empty() {
            self.notes().say(&comment.to_string());
        }
    }

    /// Words that no move follows go with the last.
    fn end_line(&mut self) {
        let preface = self.preface.take().unwrap_or_default();
        self.add(&preface);
    }

    /// Checks the number of a variation's first move, and keeps track of the others.
    fn follow_number(&mut self, intent: Intent) -> Result<()> {
        let (game, reader, drift) = (&self.made.game, &self.reader, self.drift);
        if let Some(&OpenVariation { resume: Some(replaced), steps: 0, .. }) = self.detours.last() {
            VariationStart { game, replaced, intent, reader, drift }.ensure_in_place()?;
        }
        if let Some((number, _)) = reader.number() {
            self.drift = i64::from(number.value) - i64::from(game.position().move_number);
        }
        Ok(())
    }

    fn play(&mut self, intent: Intent) -> Result<()> {
        self.follow_number(intent)?;
        let Reading { game, objections, .. } = &mut self.made;
        let step = self.rules.step_in(
            self.reader.letters(),
            game.position(),
            intent,
            self.reader.written(),
            objections,
        );
        let step = step.map_err(|error| error.maybe_hint(self.missing_hyphen()))?;
        let is_undoable = self.is_typed() && !self.made.has_tags;
        let game = &mut self.made.game;
        let mut leading = Notes::default();
        if let Some(detour) = self.detours.last_mut() {
            game.branch_off(step);
            detour.steps += 1;
            let Notes { after: before, glyphs, .. } = std::mem::take(&mut detour.opening);
            leading = Notes { before, glyphs, ..leading };
        } else {
            self.made.earlier.extend(is_undoable.then(|| game.clone()));
            game.play(step);
        }
        if is_undoable {
            self.made.false_signs.extend(false_sign(self.reader.written(), game.position()));
        }
        leading.before = self.preface.take().unwrap_or(leading.before);
        if !leading.is_empty() {
            game.notes_mut().absorb(&leading);
        }
        game.ensure_length()
    }

    /// A hint for `e2 e4`.
    fn missing_hyphen(&self) -> Option<String> {
        let square = |reader: &Reader| -> Option<Square> {
            moves::parse_square(str::from_utf8(reader.written()).ok()?)
        };
        let mut ahead = self.reader.clone();
        ahead.next_token().ok()?;
        let (from, to) = (square(&self.reader)?, square(&ahead)?);
        let has_man = self.made.game.position().board().at(from).is_some();
        (self.is_typed() && has_man)
            .then(|| format!("to move from {from} to {to}, write `{from}-{to}`"))
    }

    fn open(&mut self) -> Result<()> {
        let game = &mut self.made.game;
        let has_moved = self.detours.last().is_none_or(|detour| detour.steps > 0);
        let resume = has_moved.then(|| game.branch());
        if has_moved && !game.back() {
            return Err(Error::new("this variation follows no move")
                .hint("a variation stands after the move that it replaces"));
        }
        let opening = Notes { after: self.preface.take().unwrap_or_default(), ..Notes::default() };
        self.detours.push(OpenVariation { resume, steps: 0, opening, drift: self.drift });
        Ok(())
    }

    fn close(&mut self) {
        self.end_line();
        let Some(OpenVariation { resume, steps, opening, drift }) = self.detours.pop() else {
            return;
        };
        self.drift = drift;
        for _ in 0..steps {
            self.made.game.back();
        }
        if let Some(branch) = resume {
            self.made.game.enter(branch);
        }
        self.add(&opening.after);
        self.preface = resume.map(|_| Comment::default());
    }

    fn apply_tags(&mut self) -> Result<()> {
        if self.section.is_empty() {
            return Ok(());
        }
        let (section, is_typed) = (std::mem::take(&mut self.section), self.is_typed());
        let game = &mut self.made.game;
        let find = |name| section.iter().find(|tag| tag.is(name));
        // Tags that are typed line by line add up, until they show that another game has begun.
        let is_another = !game.is_bare()
            || section.iter().any(|tag| game.tags.get(&tag.name()).is_some())
            || game.tags.is_empty() && find("Event").is_some();
        if is_typed && is_another {
            *game = Game::default();
        }
        game.tags.extend(section.iter().map(|tag| (tag.name(), tag.value())));
        self.made.has_tags = true;
        let Some(blamed) = find("FEN").or(find("Variant")) else { return Ok(()) };
        let start = tags::start(game.tags.get("FEN"), game.tags.get("Variant"));
        let blame = |error: Error| {
            let tag = find("Variant").filter(|_| error.span().is_none()).unwrap_or(blamed);
            let value = self.text.get(Span::of(tag.raw_value, self.text).range());
            error.widened(value.unwrap_or(self.text), self.text)
        };
        game.start_from(start.map_err(blame)?);
        Ok(())
    }
}
