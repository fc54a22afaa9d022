//! Calendar dates. They know no time zone, so daylight saving cannot skip or repeat one.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A date of the Gregorian calendar, written `2026-03-29`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Date {
    year: u16,
    month: u8,
    day: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a date. Write it as year-month-day, such as 2026-03-29.")]
pub(crate) struct DateError(String);

impl Date {
    pub(crate) fn new(year: u16, month: u8, day: u8) -> Option<Self> {
        let real = (1..=9999).contains(&year)
            && (1..=12).contains(&month)
            && (1..=days_in_month(year, month)).contains(&day);
        real.then_some(Self { year, month, day })
    }

    /// Consecutive dates have consecutive numbers; 0001-01-01 is day 1.
    pub(crate) fn number(self) -> u32 {
        let years = u32::from(self.year) - 1;
        let months = (1..self.month).map(|month| u32::from(days_in_month(self.year, month)));
        years * 365 + years / 4 - years / 100
            + years / 400
            + months.sum::<u32>()
            + u32::from(self.day)
    }

    fn from_number(number: u32) -> Option<Self> {
        // No year has more than 366 days, so the search starts just short of the answer.
        let years = (number / 366).max(1) as u16..=9999;
        let firsts = years.flat_map(|year| (1..=12).map(move |month| Self { year, month, day: 1 }));
        let first = firsts.take_while(|first| first.number() <= number).last()?;
        Self::new(first.year, first.month, u8::try_from(number - first.number() + 1).ok()?)
    }

    /// The date `days` after 1970-01-01.
    pub(crate) fn after_1970(days: u32) -> Option<Self> {
        Self::from_number(Self { year: 1970, month: 1, day: 1 }.number() + days)
    }

    pub(crate) fn previous(self) -> Option<Self> {
        Self::from_number(self.number() - 1)
    }
}

fn days_in_month(year: u16, month: u8) -> u8 {
    let leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        2 => 28 + u8::from(leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

impl FromStr for Date {
    type Err = DateError;

    fn from_str(text: &str) -> Result<Self, DateError> {
        let read = || {
            let (year, rest) = text.trim().split_once('-').filter(|(year, _)| year.len() == 4)?;
            let (month, day) = rest.split_once('-')?;
            Self::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?)
        };
        read().ok_or_else(|| DateError(text.to_owned()))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

impl From<Date> for String {
    fn from(date: Date) -> Self {
        date.to_string()
    }
}

impl TryFrom<String> for Date {
    type Error = DateError;

    fn try_from(text: String) -> Result<Self, DateError> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_date_has_the_next_number() {
        let dates = (1896..=2104).flat_map(|year| {
            (1..=12).flat_map(move |month| (1..=31).filter_map(move |d| Date::new(year, month, d)))
        });
        for pair in dates.collect::<Vec<_>>().windows(2) {
            assert_eq!(pair[0].number() + 1, pair[1].number());
            assert_eq!(pair[1].previous(), Some(pair[0]));
        }
        assert_eq!(Date::after_1970(20_541), Date::new(2026, 3, 29));
        assert_eq!(Date::new(1, 1, 1).unwrap().previous(), None);
    }

    #[test]
    fn only_real_dates_are_read() {
        assert_eq!("2028-2-29".parse::<Date>().unwrap().to_string(), "2028-02-29");
        for text in ["2026-02-29", "2026-13-01", "0000-01-01", "26-03-29", "2026-03", "today"] {
            assert!(text.parse::<Date>().is_err(), "{text}");
        }
    }
}
