//! What the values of tags say: dates, rounds and ratings, as programs write them.

use std::cmp::Ordering;

/// A year, with its month and its day as far as they are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    pub year: u32,
    pub month: Option<u32>,
    pub day: Option<u32>,
    /// In place of those, the two numbers of `11.07.1972`, of which either may be the month.
    pub undecided: Option<[u32; 2]>,
}

fn digits(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

impl Date {
    pub fn of_year(year: u32) -> Date {
        Date { year, month: None, day: None, undecided: None }
    }

    pub fn parse(text: &str) -> Option<Date> {
        Date::in_figures(text).or_else(|| Date::in_words(text))
    }

    /// `14 Nov 2026`, `November 14th, 2026` or `Nov 2026`.
    fn in_words(text: &str) -> Option<Date> {
        #[rustfmt::skip]
        const MONTHS: [&str; 12] = [
            "january", "february", "march", "april", "may", "june",
            "july", "august", "september", "october", "november", "december",
        ];
        let (rest, year) = text.trim().rsplit_once([' ', '-'])?;
        let mut date = Date::of_year(digits(year).filter(|_| year.len() == 4)?);
        for word in rest.split([' ', ',', '.', '-']).filter(|word| !word.is_empty()) {
            let is_it = |month: &&str| {
                month.get(..word.len().max(3)).is_some_and(|it| it.eq_ignore_ascii_case(word))
            };
            let (part, number) = match MONTHS.iter().position(is_it) {
                Some(month) => (&mut date.month, month as u32 + 1),
                None => (&mut date.day, digits(word.trim_end_matches(char::is_alphabetic))?),
            };
            if part.replace(number).is_some() || !(1..=31).contains(&number) {
                return None;
            }
        }
        date.month.map(|_| date)
    }

    /// Whether a text is like `11.07.72`.
    pub fn lacks_century(text: &str) -> bool {
        let parts = || text.trim().split(['.', '-', '/']);
        parts().count() == 3 && parts().all(|part| part.len() <= 2 && digits(part).is_some())
    }

    /// `1972.07.11`, `1972.??.??`, `1972-07`, `19720711`, `1972`, or one with the year last.
    pub fn in_figures(text: &str) -> Option<Date> {
        let mut undecided = None;
        let mut parts = text.trim().split(['.', '-', '/']);
        let parts = match [parts.next()?, parts.next().unwrap_or("?"), parts.next().unwrap_or("?")]
        {
            [year, month, day] if year.len() == 4 => [year, month, day],
            [all, "?", "?"] if all.len() == 8 => [all.get(..4)?, all.get(4..6)?, all.get(6..)?],
            [day, month, year] if year.len() == 4 && digits(day) > Some(12) => [year, month, day],
            [month, day, year] if year.len() == 4 && digits(day) > Some(12) => [year, month, day],
            [day, month, year] if year.len() == 4 && digits(day) == digits(month) => {
                [year, month, day]
            }
            [one, other, year] if year.len() == 4 => {
                let known = |part| digits(part).filter(|&number| number > 0);
                undecided = known(one).zip(known(other)).map(Into::into);
                [year, "?", "?"]
            }
            _ => return None,
        };
        let day = parts[2].split([' ', 'T']).next().unwrap_or_default();
        let is_part =
            |part: &str| part.len() <= 2 && part.bytes().all(|b| b.is_ascii_digit() || b == b'?');
        let month = digits(parts[1]).filter(|&month| month > 0);
        let date = Date {
            year: digits(parts[0])?,
            month,
            day: month.and(digits(day)).filter(|&day| day > 0),
            undecided,
        };
        (date.year > 0 && is_part(parts[1]) && is_part(day)).then_some(date)
    }

    /// The order if undecided dates have the day first, and if they have the month first.
    pub fn orders(self, other: Date) -> [Ordering; 2] {
        let read = |date: Date, month: usize| match date.undecided {
            Some(both) => Date { month: Some(both[month]), day: Some(both[1 - month]), ..date },
            None => date,
        };
        [1, 0].map(|month| read(self, month).compare(read(other, month)))
    }

    /// At the precision of the vaguer one, so that any day of 1972 is equal to 1972.
    fn compare(self, other: Date) -> Ordering {
        let known = |a: Option<u32>, b| a.zip(b).map_or(Ordering::Equal, |(a, b)| a.cmp(&b));
        self.year
            .cmp(&other.year)
            .then(known(self.month, other.month))
            .then(known(self.day, other.day))
    }
}

/// Whole numbers with dots between them, such as `1.10`, which comes after `1.9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Round(pub [u32; 4]);

impl Round {
    pub fn parse(text: &str) -> Option<Round> {
        let (mut numbers, mut parts) = ([0; 4], text.trim().split('.'));
        for (number, part) in numbers.iter_mut().zip(&mut parts) {
            *number = digits(part)?;
        }
        parts.next().is_none().then_some(Round(numbers))
    }
}

/// Whether the tag of this name holds a rating.
pub fn is_rating(name: &str) -> bool {
    const KINDS: [&str; 4] = ["Elo", "Rating", "USCF", "DWZ"];
    name.split_at_checked("White".len()).is_some_and(|(side, kind)| {
        KINDS.iter().any(|known| kind.eq_ignore_ascii_case(known))
            && (side.eq_ignore_ascii_case("White") || side.eq_ignore_ascii_case("Black"))
    })
}

/// `1500`, or a provisional `1500?`. Programs write `0` or a word for a player who has none.
pub fn rating(text: &str) -> Option<i64> {
    let text = text.trim_start_matches([' ', '(']);
    let end = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
    let (number, rest) = (text[..end].parse::<i64>().ok()?, &text[end..]);
    // A spreadsheet writes `1,850`.
    let hundreds = rest.strip_prefix([',', '.']).filter(|rest| end == 1 && rest.len() == 3);
    let rating = hundreds.and_then(digits).map_or(number, |rest| 1000 * number + i64::from(rest));
    (rating > 0).then_some(rating)
}
