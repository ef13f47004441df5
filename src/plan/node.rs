//! The nodes of a formula: operations on words and on masks, with a lane for each position.

use crate::game::LANES;

/// A node that is true or false in each lane, and one that has a word there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MaskId(pub usize);
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct WordId(pub usize);

/// Stands for each square of a set in turn. One that is made later is in a loop further in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Item(pub u32);

/// Those that a node depends on.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct ItemSet(pub u128);

impl ItemSet {
    pub fn has(self, Item(item): Item) -> bool {
        self.0 >> item & 1 != 0
    }

    pub fn has_later_than(self, Item(item): Item) -> bool {
        self.0 >> item > 1
    }
}

pub const NEVER: MaskId = MaskId(0);
pub const ALWAYS: MaskId = MaskId(1);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum MaskOp {
    Constant(bool),
    Not(MaskId),
    /// The second of these two is worked out only where the first does not decide.
    And(MaskId, MaskId),
    Or(MaskId, MaskId),
    Any(WordId),
    /// The word is the place of one of these bits.
    Among(WordId, u64),
    Equal(WordId, WordId),
    /// As signed numbers.
    Less(WordId, WordId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum WordOp {
    Constant(u64),
    Unary(Unary, WordId),
    Binary(Binary, WordId, WordId),
    Select(MaskId, WordId, WordId),
    /// The numbers here are places in the formula's lists.
    Lookup(usize, WordId),
    Kernel {
        kernel: usize,
        squares: [WordId; 2],
        is_mirrored: bool,
    },
    Input(usize),
    Item(Item),
    /// The squares of a set for which, as the item, the test holds.
    Filter {
        set: WordId,
        item: Item,
        test: MaskId,
    },
}

impl MaskOp {
    pub fn compared(self) -> Vec<WordId> {
        match self {
            MaskOp::Any(a) | MaskOp::Among(a, _) => vec![a],
            MaskOp::Equal(a, b) | MaskOp::Less(a, b) => vec![a, b],
            _ => Vec::new(),
        }
    }

    /// For one that compares words: the lanes in which it holds.
    #[inline(always)]
    pub fn among_lanes<'a>(self, words: impl Fn(WordId) -> &'a [u64; LANES]) -> u64 {
        #[inline(always)]
        fn each(a: &[u64; LANES], b: &[u64; LANES], holds: impl Fn(u64, u64) -> bool) -> u64 {
            let mut mask = 0;
            for lane in 0..LANES {
                mask |= u64::from(holds(a[lane], b[lane])) << lane;
            }
            mask
        }
        match self {
            MaskOp::Any(a) => each(words(a), words(a), |a, _| a != 0),
            MaskOp::Among(a, bits) => {
                each(words(a), words(a), move |a, _| (a < 64) & (bits >> (a % 64) & 1 != 0))
            }
            MaskOp::Equal(a, b) => each(words(a), words(b), |a, b| a == b),
            MaskOp::Less(a, b) => each(words(a), words(b), |a, b| (a as i64) < b as i64),
            MaskOp::Constant(_) | MaskOp::Not(_) | MaskOp::And(..) | MaskOp::Or(..) => 0,
        }
    }
}

impl WordOp {
    /// Those that it wants in all its lanes.
    pub fn operands(self) -> Vec<WordId> {
        match self {
            WordOp::Unary(_, a) | WordOp::Lookup(_, a) | WordOp::Filter { set: a, .. } => vec![a],
            WordOp::Binary(_, a, b) | WordOp::Kernel { squares: [a, b], .. } => vec![a, b],
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Unary {
    CountBits,
    LowestBit,
    /// 64 if there is none.
    LowestPlace,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Union,
    Intersection,
    Difference,
}

impl Unary {
    #[inline(always)]
    pub fn of(self, word: u64) -> u64 {
        match self {
            Unary::CountBits => word.count_ones().into(),
            Unary::LowestBit => word & word.wrapping_neg(),
            Unary::LowestPlace => (!word & word.wrapping_sub(1)).count_ones().into(),
        }
    }
}

impl Binary {
    #[inline(always)]
    pub fn of(self, a: u64, b: u64) -> u64 {
        match self {
            Binary::Add => a.wrapping_add(b),
            Binary::Subtract => a.wrapping_sub(b),
            Binary::Multiply => a.wrapping_mul(b),
            Binary::Union => a | b,
            Binary::Intersection => a & b,
            Binary::Difference => a & !b,
        }
    }
}

/// A lane that is not wanted may hold any index at all.
#[inline(always)]
pub fn entry(table: &[u64], index: u64) -> u64 {
    table.get(index as usize).copied().unwrap_or(0)
}
