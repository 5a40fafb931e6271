//! Lists of balls, in the order called.

use std::ops::RangeInclusive;

use bingo::Rules;

use super::entries::{self, Entry, LINE_ENDS};
use super::numbering::{self, Counting};
use crate::bad_input::{BadInput, refuse};
use crate::tickets::HallRules;

/// Reads a list of balls for a 5x5 game, with or without their letters.
pub fn draws(text: &str, rules: Rules) -> Result<Vec<u8>, BadInput> {
    let lines = lines(text)?
        .into_iter()
        .map(|line| entries::without_letters(line, rules));
    not_empty(list(lines.collect(), rules.range())?)
}

fn not_empty(balls: Vec<u8>) -> Result<Vec<u8>, BadInput> {
    if balls.is_empty() {
        refuse!("it holds no balls: give their numbers, in the order called");
    }
    Ok(balls)
}

/// Splits `text` into lines of entries. A `1.` with no other numbering is refused, since `1. 22`
/// could also be two balls with a full stop typed for the comma.
fn lines(text: &str) -> Result<Vec<Vec<Entry>>, BadInput> {
    let lines = entries::lines(text)?;
    let labels = lines
        .iter()
        .flatten()
        .filter(|entry| matches!(entry, Entry::Label(_)));
    if labels.count() == 1 && text.split_whitespace().any(|word| word == "1.") {
        refuse!(
            "\"1.\" may be numbering or the ball 1: write a comma after a ball, or take the numbering out"
        );
    }
    Ok(lines)
}

/// Reads a hall's calls, from a list of balls or from the whole output of `bingo hall --report`.
pub fn calls(text: &str, rules: HallRules) -> Result<Vec<u8>, BadInput> {
    let text = entries::plain(text);
    let text = match calls_in_report(&text)? {
        // A report says for itself that no ball has been called.
        Some(calls) if calls.trim().is_empty() => return Ok(Vec::new()),
        calls => calls.unwrap_or(&text),
    };
    match rules {
        HallRules::Ninety => not_empty(list(lines(text)?, rules.balls())?),
        HallRules::SeventyFive => draws(text, Rules::SeventyFive),
    }
}

/// The text between a report's `Calls:` and its next part, or `None` if `text` is not a report.
fn calls_in_report(text: &str) -> Result<Option<&str>, BadInput> {
    const CALLS: &str = "calls:";
    const NEXT_PARTS: [&str; 5] = ["taken", "corrected:", "withdrawn:", "winner:", "game:"];
    let lower = text.to_ascii_lowercase();
    let Some(start) = lower.find(CALLS) else {
        return Ok(None);
    };
    if lower.matches(CALLS).count() > 1 {
        refuse!("it has the calls of more than one game: give just one report");
    }
    let line_start = lower[..start].rsplit(LINE_ENDS).next().unwrap_or_default();
    if !line_start.trim().is_empty() {
        refuse!(
            "something stands before \"Calls:\" on its line: give the report as it was printed"
        );
    }
    let end = NEXT_PARTS
        .iter()
        .filter_map(|part| lower[start..].find(part))
        .min();
    let calls = &text[start..end.map_or(text.len(), |end| start + end)];
    check_wrapping(calls)?;
    Ok(Some(&calls[CALLS.len()..]))
}

/// Refuses calls in which a terminal's line wrap may have cut a two-digit ball in half.
fn check_wrapping(calls: &str) -> Result<(), BadInput> {
    let lines: Vec<&str> = calls
        .split(LINE_ENDS)
        .filter(|line| !line.is_empty())
        .collect();
    let width = lines.iter().map(|line| line.len()).max().unwrap_or(0);
    for pair in lines.windows(2).filter(|pair| pair[0].len() == width) {
        let before = pair[0].rsplit(' ').next().unwrap_or_default();
        let after = pair[1].split(' ').next().unwrap_or_default();
        let whole = format!("{before}{after}");
        let is_ball =
            before.len() == 1 && after.len() == 1 && matches!(whole.parse(), Ok(10..=90_u8));
        if is_ball && !calls.split_whitespace().any(|ball| ball == whole) {
            refuse!(
                "a line ends in {before} and the next starts with {after}, which may be {whole} cut in two: \
                 put the calls on one line"
            );
        }
    }
    Ok(())
}

fn list(mut lines: Vec<Vec<Entry>>, range: RangeInclusive<u8>) -> Result<Vec<u8>, BadInput> {
    for line in &mut lines {
        // Empty cells are dropped, except after a lone number: `4,` may be call 4 with its ball missing.
        let ends_empty = line.last() == Some(&Entry::Gap);
        line.retain(|entry| *entry != Entry::Gap);
        line.extend((ends_empty && line.len() == 1).then_some(Entry::Gap));
    }
    let has_heading = lines.len() > 1 && is_heading(&lines[0]);
    lines.drain(..usize::from(has_heading));
    if !numbering::drop_labels(&mut lines)? {
        drop_counting_column(&mut lines, has_heading)?;
    }
    let mut balls = Vec::new();
    for entry in lines.iter().flatten().filter(|&entry| *entry != Entry::Gap) {
        let number = entry.number()?;
        let Some(ball) = u8::try_from(number)
            .ok()
            .filter(|ball| range.contains(ball))
        else {
            refuse!("{number} is outside {}-{}", range.start(), range.end());
        };
        if balls.contains(&ball) {
            refuse!("{ball} is listed twice: a ball comes out only once");
        }
        balls.push(ball);
    }
    Ok(balls)
}

/// Whether `line` only names the columns, as `call,ball` does.
fn is_heading(line: &[Entry]) -> bool {
    const WORDS: [&str; 7] = ["ball", "call", "draw", "number", "no", "order", "#"];
    let is_known = |word: &str| WORDS.contains(&word.to_lowercase().trim_end_matches(['.', 's']));
    line.iter()
        .all(|entry| matches!(entry, Entry::Word(word) if is_known(word)) || *entry == Entry::Gap)
}

/// Drops a first column that is clearly numbering, and refuses a row or column that only might be.
fn drop_counting_column(lines: &mut [Vec<Entry>], has_heading: bool) -> Result<(), BadInput> {
    let is_pairs = lines.iter().all(|line| line.len() <= 2);
    // Two lines prove little: a wrapped list's first two start with consecutive balls once in 45.
    let is_long = lines.iter().filter(|line| line.len() > 1).count() > 2;
    if let [top, bottom] = &*lines
        && top.len() == bottom.len()
        && numbering::is_counting_row(top)
        && !numbering::is_counting_row(&lines.concat())
    {
        return Err(numbering::doubtful_column());
    }
    let starts_at_one = lines
        .first()
        .is_some_and(|line| matches!(line[..], [Entry::Number(0 | 1), ..]));
    match (numbering::counting(lines, 0), numbering::counting(lines, 1)) {
        (Counting::FromTheStart, _) if is_pairs && (is_long || has_heading) => {
            numbering::drop_first_column(lines);
            // A numbered form may have unused lines at its end, but none in the middle.
            let filled = lines
                .iter()
                .rposition(|line| *line != [Entry::Gap])
                .unwrap_or(0);
            if let Some(empty) = lines[..=filled]
                .iter()
                .position(|line| *line == [Entry::Gap])
            {
                refuse!(
                    "the numbering has no ball for call {}: fill it in, or put all the balls on one line",
                    empty + 1
                );
            }
        }
        (Counting::FromTheStart, _) => return Err(numbering::doubtful_column()),
        (Counting::Roughly, _) if is_pairs || is_long || starts_at_one => {
            return Err(numbering::doubtful_column());
        }
        (_, Counting::FromTheStart) if is_pairs => return Err(numbering::doubtful_column()),
        _ => {}
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn read(text: &str) -> Result<Vec<u8>, BadInput> {
        calls(text, HallRules::Ninety)
    }

    #[test]
    fn a_list_names_what_is_wrong_with_it() {
        let refusal = |text| draws(text, Rules::Classic).unwrap_err().0;
        assert_eq!(refusal("10 41"), "41 is outside 10-40");
        assert_eq!(refusal("10 266"), "266 is outside 10-40");
        assert!(refusal("10,11,10").starts_with("10 is listed twice"));
        assert!(refusal("12.5").starts_with("\"12.5\" is not a whole number"));
        assert!(refusal("12.000").starts_with("\"12.000\" is not a whole number"));
        assert!(refusal("10-12").starts_with("\"10-12\" is not a whole number"));
        assert!(refusal("–12").starts_with("\"-12\" is negative"));
        assert!(refusal(&"9".repeat(50)).contains("…\" is far too large"));
    }

    #[test]
    fn only_a_report_may_hold_no_balls() {
        for text in ["", " \r\n", ",,\n", "[]"] {
            for list in [read(text), draws(text, Rules::Classic)] {
                assert!(
                    list.unwrap_err().0.starts_with("it holds no balls"),
                    "{text}"
                );
            }
        }
        assert_eq!(read("Calls:\nGame: any ticket"), Ok(vec![]));
    }

    #[test]
    fn numbering_is_dropped() {
        for text in [
            "1) 22\n2) 51\n3) 60",
            "1)22 2)51 3)60",
            "1,22;2,51;3,60",
            "1. 22, 2. 51, 3. 60",
            "1: 22\r\n2: 51\r\n3: 60",
            "[1] 22\n[2] 51\n[3] 60",
            "[ 1] 22 51\n[ 3] 60",
            "(1) 22 (2) 51 (3) 60",
            "#1 22\n#2 51\n#3 60",
            "1)\n22\n2)\n51\n3)\n60",
            "1,22\n2,51\n3,60\n4,\n5,",
            "call,ball\n1,22\n2,51\n3,60",
            "sep=,\r\nCall,Ball\r\n1,22\r\n2,51\r\n3,60",
            "\"sep=;\"\n22;51;60",
            "Balls\n22\n51\n60",
            "[1] 22 51 60",
            "0\t22\n1\t51\n2\t60",
            "| 1 | 22 |\n| 2 | 51 |\n| 3 | 60 |",
            "[(1, 22), (2, 51), (3, 60)]",
        ] {
            assert_eq!(read(text), Ok(vec![22, 51, 60]), "{text}");
        }
    }

    #[test]
    fn what_may_be_numbering_is_refused() {
        for text in [
            "1 22\n2 51",
            "1,\n2,\n3,\n4,",
            "1,22\n2,\n3,60",
            "1. 22, 51, 60, 72",
            "5 22\n6 51\n7 60",
            "3 60\n2 51\n1 22",
            "1 22\n2 51\n4 60\n5 72",
            "22,1\n51,2\n60,3",
            "1 22 30\n2 51 31\n3 60 33",
            "2) 22\n3) 51",
            "1) 22\n3) 51",
            "1) 22\n2)\n3) 51",
            "22\n2) 51",
            "1 22 80 81\n4 51 84 85",
            "80\n1 22\n2 51\n3 60",
            "1 2 3 4\n22 51 60 72",
        ] {
            assert!(read(text).unwrap_err().0.contains("numbering"), "{text}");
        }
    }

    #[test]
    fn balls_that_only_look_like_numbering_are_kept() {
        for text in [
            "1\n2\n3",
            "1 2 3",
            "(1, 2, 3)",
            "[1] [2] [3]",
            "[[1],[2],[3]]",
            "1, 2, 3.",
            "1 [2] 3",
        ] {
            assert_eq!(read(text), Ok(vec![1, 2, 3]), "{text}");
        }
        assert_eq!(read("1,22,2,51,3,60"), Ok(vec![1, 22, 2, 51, 3, 60]));
    }

    #[test]
    fn a_report_gives_all_its_calls_however_it_is_wrapped() {
        for text in [
            "Calls: 4 26 36 53 82\nGame: series 7, strip 1, UK prizes",
            "Calls: 4 26 \r\n36 53\r\n\r\n82\r\nTaken back: 5 at call\r\n6\r\nGame: any ticket",
            "$ bingo hall --report\n  CALLS:\n  4 26 36\n  53 82 Winner: one line, at call 5",
        ] {
            assert_eq!(read(text), Ok(vec![4, 26, 36, 53, 82]), "{text}");
        }
        for (text, cause) in [
            ("Calls: 4 26 3\n6 53 82", "36 cut in two"),
            ("Calls: 4\nGame: any ticket\nCalls: 5", "more than one game"),
            ("Calls: 4 26\nPage 2\n36", "\"Page\" is not"),
            ("1 Calls: 4 26\n2 36 53", "stands before"),
        ] {
            assert!(read(text).unwrap_err().0.contains(cause), "{text}");
        }
    }

    #[test]
    fn a_letter_must_be_the_balls_own() {
        let read = |text| draws(text, Rules::SeventyFive);
        assert_eq!(
            read("B4, I-19, N 33, g52, O68"),
            Ok(vec![4, 19, 33, 52, 68])
        );
        assert_eq!(
            read("B19").unwrap_err().0,
            "B19 has the wrong letter: 19 is under I"
        );
        assert_eq!(
            read("4 n 19").unwrap_err().0,
            "N19 has the wrong letter: 19 is under I"
        );
        assert_eq!(read("O76").unwrap_err().0, "O76 is outside 1-75");
        assert!(draws("B12", Rules::Classic).is_err());
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn separators_never_change_a_list(
            list in prop::sample::subsequence((1..=90_u8).collect::<Vec<_>>(), 1..30).prop_shuffle(),
            separators in prop::collection::vec("[ ,;|\t\r\n]{1,3}", 30),
        ) {
            let text: String = list.iter().zip(&separators).map(|(n, after)| format!("{n}{after}")).collect();
            prop_assert_eq!(read(&text), Ok(list));
        }
    }
}
