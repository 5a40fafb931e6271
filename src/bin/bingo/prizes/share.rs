//! What each winner gets of a worth that is a plain amount, such as `£10`, `2.50` or `$1,000`.

use crate::text::grouped;

/// One of so many `winners`' equal parts, written as the `worth` is. It is rounded down to a
/// hundredth, so that the parts never come to more than the whole. Gives `None` for any other worth.
pub fn share_of(worth: &str, winners: usize) -> Option<String> {
    let is_outside = |c: char| c == ' ' || is_currency(c);
    let number = worth.trim_matches(is_outside);
    let (before, after) = worth.split_once(number)?;
    let (whole, cents) = number.split_once('.').unwrap_or((number, "00"));
    if !is_whole_number(whole) || !has_digits(cents, 1..=2) {
        return None;
    }
    let hundredths: u128 = format!("{}{cents:0<2}", whole.replace(',', ""))
        .parse()
        .ok()?;
    let each = hundredths.checked_div(winners as u128)?;
    let mut written = if whole.contains(',') {
        grouped(each / 100)
    } else {
        (each / 100).to_string()
    };
    if number.contains('.') || !each.is_multiple_of(100) {
        written += &format!(".{:02}", each % 100);
    }
    Some(format!("{before}{written}{after}"))
}

const fn is_currency(c: char) -> bool {
    matches!(c, '$' | '£' | '¥' | '฿' | '\u{20a0}'..='\u{20cf}')
}

/// Whether `text` is digits, with any commas between thousands or lakhs. So `2,50` is not.
fn is_whole_number(text: &str) -> bool {
    match Vec::from_iter(text.split(','))[..] {
        [digits] => has_digits(digits, 1..=usize::MAX),
        [first, ref middle @ .., last] => {
            has_digits(first, 1..=3)
                && middle.iter().all(|group| has_digits(group, 2..=3))
                && has_digits(last, 3..=3)
        }
        [] => false,
    }
}

fn has_digits(text: &str, count: std::ops::RangeInclusive<usize>) -> bool {
    count.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_amount_is_shared_and_rounded_down() {
        for (worth, winners, each) in [
            ("£10", 1, "£10"),
            ("£10", 2, "£5"),
            ("£5", 2, "£2.50"),
            ("£20", 3, "£6.66"),
            ("$1,000", 2, "$500"),
            ("$5,000.00", 2, "$2,500.00"),
            ("₹1,00,000", 4, "₹25,000"),
            ("7.5 €", 3, "2.50 €"),
            ("50", 8, "6.25"),
        ] {
            assert_eq!(share_of(worth, winners).as_deref(), Some(each));
        }
    }

    #[test]
    fn a_worth_that_could_mean_something_else_has_no_share() {
        for worth in [
            "",
            "£",
            "A ham",
            "50p",
            "2 hams",
            "2🍾",
            "1/2",
            "10-20",
            "2,50 €",
            "1.000 €",
            "1 000",
            "-5",
            "1e3",
            "£5 £5",
        ] {
            assert_eq!(share_of(worth, 2), None, "{worth}");
        }
    }
}
