//! A deck as PGN. Slides that go on with one game make one game, with their text as comments.

use std::io::Write;

use super::{Deck, Passage, Slide, SlideBody};
use crate::base::Result;
use crate::draw::Scene;
use crate::game::{FlatTree, Game, Notes, pgn};
use crate::notation::{Comment, Content};

pub fn write(deck: &Deck, has_solutions: bool, out: &mut dyn Write) -> Result<()> {
    let mut writer = LessonWriter {
        out,
        chapter: None,
        source: Game::default(),
        title: None,
        unsaid: Vec::new(),
    };
    deck.slides.iter().try_for_each(|slide| writer.slide(slide, has_solutions))?;
    if writer.chapter.is_none() && (writer.title.is_some() || !writer.unsaid.is_empty()) {
        writer.begin(&Game::default())?;
    }
    writer.say_all();
    writer.end_chapter()
}

struct LessonWriter<'a> {
    out: &'a mut dyn Write,
    /// The game being built, standing at the position that was last shown.
    chapter: Option<Game>,
    /// The game of the lesson that the chapter is a copy of.
    source: Game,
    /// A title that no board has followed yet.
    title: Option<&'a str>,
    /// Text that waits for a position to be said at.
    unsaid: Vec<String>,
}

impl<'a> LessonWriter<'a> {
    fn slide(&mut self, slide: &'a Slide, has_solutions: bool) -> Result<()> {
        if let SlideBody::Game(tree, _) = &slide.body {
            self.chapter = Some(tree[0].game.clone());
            return self.end_chapter();
        }
        if let Some(title) = &slide.title {
            match self.title {
                None if self.unsaid.is_empty() => self.title = Some(title),
                _ => self.unsaid.push(heading(title)),
            }
        }
        self.hear(&slide.passages);
        match &slide.body {
            SlideBody::Board(tree, _) => {
                self.go_to_start(tree)?;
                self.say_all();
                self.hear(&slide.afterword);
                self.follow(tree);
            }
            SlideBody::Quiz(lead, quiz) => {
                self.unsaid.push(quiz.question.clone());
                self.unsaid.extend(quiz.hint.iter().map(|hint| format!("Hint: {hint}")));
                self.go_to_start(lead)?;
                self.follow(lead);
                if has_solutions {
                    self.follow(&quiz.tree()?);
                }
            }
            SlideBody::Picture(scene) => self.unsaid.push(Scene::describe(scene)),
            SlideBody::Ask(ask) => {
                self.unsaid.push(ask.question.clone());
                self.unsaid.extend(has_solutions.then(|| format!("Answer: {}.", ask.answer)));
            }
            SlideBody::Nothing | SlideBody::Game(..) => {}
        }
        // Text under no new title goes on about the position before it.
        if self.title.is_none() {
            self.say_all();
        }
        Ok(())
    }

    fn hear(&mut self, passages: &[Passage]) {
        self.unsaid.extend(passages.iter().cloned().filter_map(Passage::into_text));
    }

    /// Goes to where a tree starts: in this game if it belongs there, and else in a new one.
    fn go_to_start(&mut self, tree: &FlatTree) -> Result<()> {
        let start = &tree[0].game;
        let chapter = self.chapter.clone().filter(|_| self.source.is_same_game(start));
        let Some(chapter) = chapter.and_then(|chapter| rewound(chapter, start)) else {
            return self.begin(start);
        };
        self.chapter = Some(chapter);
        Ok(())
    }

    fn follow(&mut self, tree: &FlatTree) {
        let chapter = self.chapter.get_or_insert_default();
        for (name, value) in tree[0].game.tags.iter().filter(|(_, value)| *value != "?") {
            chapter.tags.set(name, Some(value));
        }
        copy(tree, chapter);
        self.say_all();
    }

    fn begin(&mut self, start: &Game) -> Result<()> {
        self.end_chapter()?;
        self.source = start.clone();
        let chapter = self.chapter.insert(Game::new(*start.position()));
        if start.tags.get("Event").is_none_or(|event| event == "?") {
            chapter.tags.set("Event", self.title.take());
        }
        Ok(())
    }

    fn say_all(&mut self) {
        let Some(chapter) = &mut self.chapter else { return };
        for text in self.title.take().map(heading).into_iter().chain(self.unsaid.drain(..)) {
            // Other programs would obey a `[%command]`.
            chapter.notes_mut().say(&text.replace("[%", "[ %"));
        }
    }

    fn end_chapter(&mut self) -> Result<()> {
        let Some(chapter) = self.chapter.take() else { return Ok(()) };
        Ok(write!(self.out, "{}\n\n", pgn::write(&chapter)?)?)
    }
}

fn heading(title: &str) -> String {
    format!("**{}**", title.trim())
}

/// The chapter, taken back to the position of `start`, if it has come by way of it.
fn rewound(mut chapter: Game, start: &Game) -> Option<Game> {
    while chapter.position() != start.position() {
        chapter.back().then_some(())?;
    }
    Some(chapter)
}

/// Plays the nodes of a tree, and leaves the game at the end of its main line.
fn copy(tree: &FlatTree, game: &mut Game) {
    // The nodes from the first to where the game stands.
    let mut path = vec![0];
    let mut visit = |index: usize, is_new: bool| {
        let node = &tree[index];
        if let Some(step) = node.game.step().filter(|_| index > 0) {
            while path.pop_if(|at| *at != node.parent).is_some() {
                game.back();
            }
            game.play(step.clone());
            path.push(index);
        }
        if is_new {
            annotate(game.notes_mut(), node.game.notes(), &node.comment);
            // A game that starts here has no move for them to judge.
            if game.step().is_some() {
                node.game.notes().glyphs.iter().for_each(|&glyph| game.notes_mut().judge(glyph));
            }
        }
    };
    // Each line goes in before its variations, and the main line last of all once more.
    let mut waiting = vec![0];
    while let Some(index) = waiting.pop() {
        visit(index, true);
        waiting.extend(tree[index].next.iter().rev());
    }
    tree.line(0).for_each(|index| visit(index, false));
}

fn annotate(notes: &mut Notes, source: &Notes, comment: &str) {
    notes.before.absorb([&source.before]);
    notes.after.absorb([&Comment::parse(comment)]);
    let mut commands = source.after.clone();
    commands.retain(|content| content != Content::Words);
    notes.after.absorb([&commands]);
}
