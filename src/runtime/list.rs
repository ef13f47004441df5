//! Lists, ranges and rows, and the scales that keep them within the limits.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use ecow::EcoString;

use super::Value;
use crate::base::{Number, Result, bail, interrupt, limit};

/// The size and depth of what is being gathered.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scales {
    bytes: usize,
    depth: usize,
}

impl Scales {
    /// Weighs one more value, and fails past a limit.
    #[inline]
    pub fn add(&mut self, value: &Value) -> Result<()> {
        let flat = |bytes| Scales { bytes, depth: 0 };
        let inner = match value {
            Value::List(list) => list.scales(),
            Value::Row(row) => row.cells.scales,
            Value::Big(ratio) => flat(
                8 * (ratio.numerator().as_sign_words().1.len()
                    + ratio.denominator().as_words().len()),
            ),
            Value::Game(view) | Value::Position(view) => flat(view.weight()),
            Value::Picture(scene) => flat(scene.weight()),
            _ => flat(value.as_text().map_or(0, str::len)),
        };
        self.merge(Scales {
            bytes: inner.bytes.saturating_add(size_of::<Value>()),
            depth: inner.depth + 1,
        })
    }

    /// The same for a value whose keeping costs about this many times its own size.
    pub fn add_times(&mut self, value: &Value, times: usize) -> Result<()> {
        (0..times).try_for_each(|_| self.add(value))
    }

    #[inline]
    fn merge(&mut self, other: Scales) -> Result<()> {
        *self = Scales {
            bytes: self.bytes.saturating_add(other.bytes),
            depth: self.depth.max(other.depth),
        };
        if self.bytes > limit::HELD_BYTES {
            bail!("this would hold more than the limit of {} GB", limit::HELD_BYTES >> 30);
        }
        if self.depth > limit::NESTING {
            bail!("lists would be nested more than {} deep", limit::NESTING);
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Default)]
struct Items {
    values: VecDeque<Value>,
    scales: Scales,
}

impl Items {
    fn gather(values: impl Iterator<Item = Result<Value>>) -> Result<Arc<Items>> {
        let mut items = Items {
            values: VecDeque::with_capacity(values.size_hint().0.min(1 << 16)),
            ..Items::default()
        };
        for value in values {
            let value = value?;
            items.scales.add(&value)?;
            items.values.push_back(value);
        }
        Ok(items.into())
    }
}

#[derive(Clone, Debug)]
pub struct List(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Items(Arc<Items>),
    /// The first number, and how many there are.
    Range(Arc<(Number, Number)>),
}

impl List {
    pub fn gather(values: impl IntoIterator<Item = Result<Value>>) -> Result<List> {
        Ok(List(Kind::Items(Items::gather(values.into_iter().map(|value| Ok(value?.held())))?)))
    }

    /// A list of squares, moves or the like, which can come near no limit.
    pub fn of_small(values: impl IntoIterator<Item = impl Into<Value>>) -> List {
        let values = VecDeque::from(Vec::from_iter(values.into_iter().map(Into::into)));
        let scales = Scales { bytes: values.len() * size_of::<Value>(), depth: 1 };
        List(Kind::Items(Items { values, scales }.into()))
    }

    /// The whole numbers from `first` to `last`, none of which is made before it is needed.
    pub fn range(first: Number, last: &Number) -> Result<List> {
        let length = last.minus(&first)?.plus(&Number::Small(1))?.max(Number::Small(0));
        Ok(List(Kind::Range((first, length).into())))
    }

    /// The items, unless this is a range.
    pub fn as_items(&self) -> Option<&VecDeque<Value>> {
        if let Kind::Items(items) = &self.0 { Some(&items.values) } else { None }
    }

    /// The first and last of a range that is not empty.
    pub fn bounds(&self) -> Option<(Number, Number)> {
        let Kind::Range(range) = &self.0 else { return None };
        let last = range.0.plus(&range.1.minus(&Number::Small(1)).ok()?).ok()?;
        (range.0 <= last).then(|| (range.0.clone(), last))
    }

    pub fn len(&self) -> Number {
        match &self.0 {
            Kind::Items(items) => Number::Small(items.values.len() as i64),
            Kind::Range(range) => range.1.clone(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == Number::Small(0)
    }

    /// The item at a whole `index`, counted from 0.
    #[inline]
    pub fn get(&self, index: &Number) -> Option<Value> {
        match (&self.0, index) {
            (Kind::Items(items), Number::Small(index)) => {
                items.values.get(usize::try_from(*index).ok()?).cloned()
            }
            (Kind::Range(range), _) if (&Number::Small(0)..&range.1).contains(&index) => {
                range.0.plus(index).ok().map(Value::from)
            }
            _ => None,
        }
    }

    /// The items after the first `skipped`.
    pub fn iter_from(&self, skipped: &Number) -> impl Iterator<Item = Value> + use<> {
        let rest = match &self.0 {
            Kind::Range(_) if let Some((first, last)) = self.bounds() => first
                .plus(skipped)
                .and_then(|first| List::range(first, &last))
                .ok()
                .map(|rest| (rest, 0)),
            _ if let Number::Small(skipped) = skipped => Some((self.clone(), *skipped)),
            _ => None,
        };
        let (list, start) = rest.unwrap_or_else(|| (self.clone(), i64::MAX));
        (start..i64::MAX).map_while(move |index| list.get(&Number::Small(index)))
    }

    pub fn iter(&self) -> impl Iterator<Item = Value> {
        (0..).map_while(|index| self.get(&Number::Small(index)))
    }

    fn scales(&self) -> Scales {
        match (&self.0, self.len()) {
            (Kind::Items(items), _) => items.scales,
            (_, Number::Small(length)) => {
                // No item is heavier than the first, give or take a word.
                let mut each = Scales::default();
                let _ = self.iter().take(1).try_for_each(|first| each.add(&first));
                Scales { bytes: (length as usize).saturating_mul(each.bytes), depth: 1 }
            }
            _ => Scales { bytes: usize::MAX, depth: 1 },
        }
    }

    /// Fails if these lists, joined, would be past a limit.
    pub fn ensure_joinable<'a>(lists: impl IntoIterator<Item = &'a List>) -> Result<()> {
        let mut scales = Scales::default();
        lists.into_iter().try_for_each(|list| scales.merge(list.scales()))
    }

    /// The longer list takes in the shorter, in place if nothing else holds it.
    pub fn join(self, back: List) -> Result<List> {
        let mut scales = self.scales();
        scales.merge(back.scales())?;
        let grows_at_back = self.len() >= back.len();
        let (longer, shorter) = if grows_at_back { (self, back) } else { (back, self) };
        let mut items = match longer.0 {
            Kind::Items(items) => items,
            Kind::Range(_) => {
                Items::gather(longer.iter().map(|value| interrupt::check().map(|()| value)))?
            }
        };
        let Items { values, scales: own } = Arc::make_mut(&mut items);
        let before = values.len();
        values.extend(shorter.iter());
        if !grows_at_back {
            values.rotate_right(values.len() - before);
        }
        *own = scales;
        Ok(List(Kind::Items(items)))
    }
}

impl fmt::Display for List {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("[")?;
        // Ctrl-C cuts a long list short, and `Value::to_text` then throws the text away.
        for (index, item) in self.iter().take_while(|_| interrupt::check().is_ok()).enumerate() {
            write!(f, "{}{item}", if index == 0 { "" } else { ", " })?;
        }
        f.write_str("]")
    }
}

/// Values under the names of their columns.
#[derive(Clone, Debug)]
pub struct Row {
    pub columns: Arc<[EcoString]>,
    cells: Arc<Items>,
}

impl Row {
    /// One cell for each column.
    pub fn new(
        columns: Arc<[EcoString]>,
        cells: impl IntoIterator<Item = Result<Value>>,
    ) -> Result<Row> {
        Ok(Row { columns, cells: Items::gather(cells.into_iter())? })
    }

    pub fn columns<'a>(names: impl IntoIterator<Item = &'a str>) -> Arc<[EcoString]> {
        names.into_iter().map(EcoString::from).collect()
    }

    pub fn cells(&self) -> impl Iterator<Item = &Value> {
        self.cells.values.iter()
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.columns.iter().map(EcoString::as_str).zip(self.cells())
    }

    /// The cell in this column, or else in one that differs only by letter case.
    pub fn get(&self, column: &str) -> Option<&Value> {
        let loosely = || self.pairs().find(|(name, _)| name.eq_ignore_ascii_case(column));
        self.pairs().find(|(name, _)| *name == column).or_else(loosely).map(|(_, cell)| cell)
    }

    pub(super) fn held(mut self) -> Row {
        if self
            .cells()
            .any(|cell| matches!(cell, Value::Tag(_) | Value::Row(_)) || cell.as_view().is_some())
        {
            let cells = Arc::make_mut(&mut self.cells).values.iter_mut();
            cells.for_each(|cell| *cell = std::mem::take(cell).held());
        }
        self
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("{")?;
        for (index, (column, cell)) in self.pairs().enumerate() {
            write!(f, "{}{column}: {cell}", if index == 0 { "" } else { ", " })?;
        }
        f.write_str("}")
    }
}
