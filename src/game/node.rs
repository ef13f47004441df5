//! One step of a game with the steps that may follow, and the ways to change such a tree.
//! Nothing here recurses, since a line may be very long.

use std::sync::Arc;

use ecow::EcoVec;

use super::notes::Notes;
use crate::chess::Step;

/// The first child continues the line; the others start variations.
#[derive(Clone, Default)]
pub(super) struct Node {
    /// `None` at the start of the game.
    pub step: Option<Step>,
    notes: Option<Arc<Notes>>,
    pub children: EcoVec<Node>,
}

impl Node {
    #[inline]
    pub fn of(step: Step) -> Node {
        Node { step: Some(step), notes: None, children: EcoVec::new() }
    }

    #[inline]
    pub fn notes(&self) -> &Notes {
        static NONE: Notes = Notes::EMPTY;
        self.notes.as_deref().unwrap_or(&NONE)
    }

    #[inline]
    pub fn has_notes(&self) -> bool {
        self.notes.as_ref().is_some_and(|notes| !notes.is_empty())
    }

    #[inline]
    pub fn is_plain_move(&self) -> bool {
        !self.has_notes() && matches!(self.step, Some(Step::Move(_)))
    }

    pub fn notes_mut(&mut self) -> &mut Notes {
        Arc::make_mut(self.notes.get_or_insert_default())
    }

    /// The first branch that begins with this step.
    #[inline]
    pub fn branch_of(&self, step: &Step) -> Option<usize> {
        self.children.iter().position(|child| child.step.as_ref() == Some(step))
    }

    /// This node and all that follow it, each line before its variations.
    pub fn descendants(&self) -> impl Iterator<Item = &Node> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(node.children.iter().rev());
            Some(node)
        })
    }

    /// Sets a branch, which may be one past the last.
    #[inline]
    pub fn put(&mut self, branch: usize, child: Node) {
        match self.children.make_mut().get_mut(branch) {
            Some(old) => *old = child,
            None => self.children.push(child),
        }
    }

    pub fn delete(&mut self, branch: usize) {
        self.children.remove(branch);
    }

    /// Makes a branch the first. The others keep their order.
    pub fn promote(&mut self, branch: usize) {
        self.children.make_mut()[..=branch].rotate_right(1);
    }

    /// Changes this node, and then each that still follows it.
    pub fn map(&mut self, mut change: impl FnMut(&mut Node)) {
        let mut waiting = vec![self];
        while let Some(node) = waiting.pop() {
            change(node);
            waiting.extend(node.children.make_mut());
        }
    }
}

impl Drop for Node {
    #[inline]
    fn drop(&mut self) {
        if !self.children.is_empty() {
            self.drop_children();
        }
    }
}

impl Node {
    #[inline(never)]
    fn drop_children(&mut self) {
        let (mut line, mut variations) = (Some(std::mem::take(&mut self.children)), Vec::new());
        while let Some(mut children) = line.take().or_else(|| variations.pop()) {
            if children.is_unique() {
                let mut rests =
                    children.make_mut().iter_mut().map(|c| std::mem::take(&mut c.children));
                line = rests.next();
                variations.extend(rests);
            }
        }
    }
}
