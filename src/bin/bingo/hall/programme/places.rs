//! Whether an edit keeps each name on its book, and each game on its page.
//!
//! A name or a game may change where it stands, since that is how a slip is put right.

use std::collections::BTreeMap;

/// What stood at each place that is known, counting from 1.
pub type Places<T> = BTreeMap<usize, T>;

pub fn numbered<T>(list: impl IntoIterator<Item = T>) -> Places<T> {
    (1..).zip(list).collect()
}

/// The first place to put back, if the list has `now` moved an entry or lost one from its middle.
pub fn first_disturbed<T: PartialEq>(before: &Places<T>, now: &[T]) -> Option<usize> {
    let is_changed = |place: &usize| {
        before
            .get(place)
            .is_some_and(|entry| now.get(place - 1) != Some(entry))
    };
    let has_moved = |entry: &T| {
        (1..)
            .zip(now)
            .any(|(to, other)| other == entry && before.get(&to) != Some(entry))
    };
    // In a shorter list, an entry that was changed cannot be told from one that moved up and was changed.
    let is_shorter = before.keys().any(|&place| place > now.len());
    let (&place, _) = before.iter().find(|&(place, entry)| {
        is_changed(place) && (has_moved(entry) || is_shorter && *place <= now.len())
    })?;
    // An entry that was deleted stood before those that have moved up.
    (1..=place).rev().take_while(is_changed).last()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_may_grow_or_shrink_at_its_end_and_change_in_place() {
        for (before, now, disturbed) in [
            ("abc", "abcd", None),
            ("abc", "abca", None),
            ("abc", "ab", None),
            ("abc", "axc", None),
            ("abc", "aac", None),
            ("aaa", "aa", None),
            ("abc", "ac", Some(2)),
            ("abc", "ax", Some(2)),
            ("abc", "acd", Some(2)),
            ("abc", "axbc", Some(2)),
            ("abc", "cba", Some(1)),
            ("aba", "aa", Some(2)),
            ("abcd", "xbdc", Some(3)),
        ] {
            let found = first_disturbed(&numbered(before.bytes()), now.as_bytes());
            assert_eq!(found, disturbed, "{before} to {now}");
        }
    }
}
