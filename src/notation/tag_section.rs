//! The tag pairs at the head of a game: the one reading of where they end.

use super::braces::brace_comment;
use super::lex::{self, skip_space};
use super::outcome::{in_words, outcome};
use super::prose::is_prose;
use super::tag::{self, Tag};

/// In bytes. A whole collection may stand on one line, which is not searched again for each game.
const LONGEST_STRAY: usize = 256;
const LONGEST_SECTION: usize = 2 << 10;

/// An iterator over the tags, with `None` for a line that should be one but cannot be read. It
/// passes over comments among them. If the first tag's name comes again, a game had no moves, and
/// the section ends.
pub struct TagSection<'a> {
    game: &'a [u8],
    rest: &'a [u8],
    first_name: Option<&'a [u8]>,
}

impl<'a> TagSection<'a> {
    pub fn of(game: &'a [u8]) -> TagSection<'a> {
        TagSection { game, rest: game, first_name: None }
    }

    /// What follows the last tag that was read.
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// What follows the next tag, its name, and the tag if it can be read.
    #[inline(never)]
    fn any_pair(&self) -> Option<(&'a [u8], &'a [u8], Option<Tag<'a>>)> {
        let mut next = skip_space(self.rest);
        while !tag::opens(next) {
            next = skip_space(match next.first()? {
                b'{' => brace_comment(next).ok()?.0,
                b';' | b'%' => lex::line(next).1,
                _ => return self.stray_line(next),
            });
        }
        let (after_name, name) = tag::opening(next).ok()?;
        Some(match tag::tag_pair(next) {
            Ok((rest, tag)) => (rest, name, Some(tag)),
            Err(_) => (lex::line(after_name).1, name, None),
        })
    }

    /// The same for a short line of words between two tags, which must not cut their game in two.
    fn stray_line(&self, input: &'a [u8]) -> Option<(&'a [u8], &'a [u8], Option<Tag<'a>>)> {
        let length = lex::find_any(&input[..input.len().min(LONGEST_STRAY)], [b'\n', b'\r'])?;
        let (line, rest) = input.split_at(length);
        let next = skip_space(rest);
        let (_, name) = tag::opening(next).ok()?;
        let mut words = (0..length).filter(|&at| at == 0 || line[at - 1].is_ascii_whitespace());
        let is_result = |words| outcome(words).is_ok() || in_words(words).is_some();
        // A game with no moves may end in a remark, and the next need not begin with the same tag.
        let earlier = &self.game[..self.game.len() - input.len()];
        let opens_game = || {
            let nearby = &earlier[earlier.len().saturating_sub(LONGEST_SECTION)..];
            name == b"Event" && lex::has_empty_line(&self.rest[..self.rest.len() - input.len()])
                || memchr::memmem::find(nearby, &[b"[", name, b" "].concat()).is_some()
        };
        let is_stray = self.first_name.is_some()
            && !opens_game()
            && tag::is_certain(next)
            && is_prose(line)
            && !line.contains(&b'{')
            && !words.any(|at| is_result(&line[at..]));
        is_stray.then_some((rest, name, None))
    }
}

impl<'a> Iterator for TagSection<'a> {
    type Item = Option<Tag<'a>>;

    #[inline]
    fn next(&mut self) -> Option<Option<Tag<'a>>> {
        let (rest, name, tag) = match tag::plain_pair(self.rest.trim_ascii_start()) {
            Some((rest, tag)) => (rest, tag.name, Some(tag)),
            None => self.any_pair()?,
        };
        if self.first_name == Some(name) {
            return None;
        }
        self.first_name.get_or_insert(name);
        self.rest = rest;
        Some(tag)
    }
}

/// The first tag of this name, in any letter case, at the head of a game.
pub fn find<'a>(game: &'a [u8], name: &str) -> Option<Tag<'a>> {
    TagSection::of(game).flatten().find(|tag| tag.is(name))
}
