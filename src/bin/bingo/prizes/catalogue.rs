//! The built-in prizes. Once a name has been released, its meaning must never change.

use bingo::NumberSet;

use self::Ways::{AnyWayUp, Anywhere, Drawn, Other, TwoOf};
use super::picture::Freedom;
use super::prize::PrizeRule;
use super::target::{TICKET_NUMBERS, Target};
use crate::bad_input::{BadInput, refuse};
use crate::text::nearest;
use crate::text::{joined, quoted};
use crate::tickets::HallRules;

/// How a row of the catalogue gives its ways to win.
#[derive(Clone, Copy)]
enum Ways {
    /// Just as drawn. Several pictures have a space between them.
    Drawn(&'static str),
    AnyWayUp(&'static str),
    /// Anywhere, and any way up.
    Anywhere(&'static str),
    /// Any two of the ways of the prize with this name.
    TwoOf(&'static str),
    Other(Target),
}

/// A prize's name, its description and its ways to win.
type Row = (&'static str, &'static str, Ways);

#[rustfmt::skip]
const NINETY: &[Row] = &[
    ("line", "any row", Drawn("xxxxx/...../..... ...../xxxxx/..... ...../...../xxxxx")),
    ("two-lines", "any two rows", TwoOf("line")),
    ("house", "all 15 numbers", Drawn("xxxxx/xxxxx/xxxxx")),
    ("early-five", "any five numbers; early-7 and the like take any other count", Other(Target::Any(5))),
    ("top", "the top row", Drawn("xxxxx/...../.....")),
    ("middle", "the middle row", Drawn("...../xxxxx/.....")),
    ("bottom", "the bottom row", Drawn("...../...../xxxxx")),
    ("corners", "the first and last of the top and bottom rows", Drawn("x...x/...../x...x")),
    ("corners-and-centre", "the corners, and the middle row's third", Drawn("x...x/..x../x...x")),
    ("pyramid", "one number on top, two under it and three at the bottom", Drawn("..x../.x.x./x.x.x")),
    ("breakfast", "all the numbers in columns 1-3", Other(Target::Third(0))),
    ("lunch", "all the numbers in columns 4-6", Other(Target::Third(1))),
    ("dinner", "all the numbers in columns 7-9", Other(Target::Third(2))),
    ("temperature", "the lowest number and the highest", Other(Target::LowestAndHighest)),
];

#[rustfmt::skip]
const SEVENTY_FIVE: &[Row] = &[
    ("line", "any row, column or diagonal", Drawn(LINES)),
    ("two-lines", "any two rows, columns or diagonals", TwoOf("line")),
    ("blackout", "the whole card; also called coverall or house", Drawn("xxxxx/xxxxx/xxxxx/xxxxx/xxxxx")),
    ("corners", "the four corners", Drawn("x...x/...../...../...../x...x")),
    ("x", "both diagonals", Drawn("x...x/.x.x./..x../.x.x./x...x")),
    ("plus", "the middle row and column", Drawn("..x../..x../xxxxx/..x../..x..")),
    ("frame", "the outer edge", Drawn("xxxxx/x...x/x...x/x...x/xxxxx")),
    ("small-frame", "the ring round the centre", Drawn("...../.xxx./.x.x./.xxx./.....")),
    ("diamond", "the outline of a diamond", Drawn("..x../.x.x./x...x/.x.x./..x..")),
    ("small-diamond", "the four cells that touch the centre", Drawn("...../..x../.x.x./..x../.....")),
    ("stamp", "2 by 2 in any corner", AnyWayUp("xx.../xx.../...../...../.....")),
    ("double-stamp", "2 by 2 in any two corners", TwoOf("stamp")),
    ("cloverleaf", "2 by 2 in all four corners", Drawn("xx.xx/xx.xx/...../xx.xx/xx.xx")),
    ("four-pack", "2 by 2, anywhere", Anywhere("xx/xx")),
    ("six-pack", "2 by 3, either way round, anywhere", Anywhere("xxx/xxx")),
    ("eight-pack", "2 by 4, either way round, anywhere", Anywhere("xxxx/xxxx")),
    ("nine-pack", "3 by 3, anywhere", Anywhere("xxx/xxx/xxx")),
    ("kite", "a stamp with a tail to the far corner", AnyWayUp("xx.../xx.../..x../...x./....x")),
    ("arrow", "pointing into any corner", AnyWayUp("xxx../xx.../x.x../...x./....x")),
    ("diagonal", "either diagonal", AnyWayUp("x..../.x.../..x../...x./....x")),
    ("top-and-bottom", "the first and last rows", Drawn("xxxxx/...../...../...../xxxxx")),
    ("railroad", "two tracks, across or down", AnyWayUp(".x.x./.x.x./.x.x./.x.x./.x.x.")),
    ("pyramid", "standing on the bottom row", Drawn("...../...../..x../.xxx./xxxxx")),
    ("tree", "a fir tree", Drawn("..x../.xxx./xxxxx/..x../..x..")),
    ("hourglass", "two triangles, tip to tip", Drawn("xxxxx/.xxx./..x../.xxx./xxxxx")),
    ("bow-tie", "the hourglass on its side", Drawn("x...x/xx.xx/xxxxx/xx.xx/x...x")),
    ("checkerboard", "every other cell", Drawn("x.x.x/.x.x./x.x.x/.x.x./x.x.x")),
    ("heart", "the outline of a heart", Drawn(".x.x./x.x.x/x...x/.x.x./..x..")),
    ("airplane", "flying any way", AnyWayUp("...x./x..x./xxxxx/x..x./...x.")),
    ("crazy-l", "an L, any way up", AnyWayUp("x..../x..../x..../x..../xxxxx")),
    ("crazy-t", "a T, any way up", AnyWayUp("xxxxx/..x../..x../..x../..x..")),
    ("letter-c", "the letter", Drawn("xxxxx/x..../x..../x..../xxxxx")),
    ("letter-e", "the letter", Drawn("xxxxx/x..../xxxxx/x..../xxxxx")),
    ("letter-h", "the letter", Drawn("x...x/x...x/xxxxx/x...x/x...x")),
    ("letter-l", "the letter", Drawn("x..../x..../x..../x..../xxxxx")),
    ("letter-m", "the letter", Drawn("x...x/xx.xx/x.x.x/x...x/x...x")),
    ("letter-n", "the letter", Drawn("x...x/xx..x/x.x.x/x..xx/x...x")),
    ("letter-t", "the letter", Drawn("xxxxx/..x../..x../..x../..x..")),
    ("letter-u", "the letter", Drawn("x...x/x...x/x...x/x...x/xxxxx")),
    ("letter-y", "the letter", Drawn("x...x/.x.x./..x../..x../..x..")),
    ("letter-z", "the letter", Drawn("xxxxx/...x./..x../.x.../xxxxx")),
];

const LINES: &str = "\
    xxxxx/...../...../...../..... ...../xxxxx/...../...../..... ...../...../xxxxx/...../..... \
    ...../...../...../xxxxx/..... ...../...../...../...../xxxxx \
    x..../x..../x..../x..../x.... .x.../.x.../.x.../.x.../.x... ..x../..x../..x../..x../..x.. \
    ...x./...x./...x./...x./...x. ....x/....x/....x/....x/....x \
    x..../.x.../..x../...x./....x ....x/...x./..x../.x.../x....";

const COUNTS: [&str; TICKET_NUMBERS] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen",
];

const fn rows(rules: HallRules) -> &'static [Row] {
    match rules {
        HallRules::Ninety => NINETY,
        HallRules::SeventyFive => SEVENTY_FIVE,
    }
}

pub fn names(rules: HallRules) -> impl Iterator<Item = &'static str> {
    rows(rules).iter().map(|&(name, ..)| name)
}

/// The description of `prize`, if it is one from the catalogue.
pub fn about(prize: &PrizeRule) -> Option<&'static str> {
    let &(_, about, _) = rows(prize.rules())
        .iter()
        .find(|(name, ..)| *name == prize.name())?;
    (find(prize.name(), prize.rules())? == *prize).then_some(about)
}

/// The prize with this name, in any case and with spaces or dashes.
pub fn named(typed: &str, rules: HallRules) -> Result<PrizeRule, BadInput> {
    let lower: String = typed.to_lowercase().chars().take(100).collect();
    let name = joined(
        lower.split([' ', '-', '_']).filter(|word| !word.is_empty()),
        "-",
    );
    if let Some(prize) = find(&name, rules) {
        return Ok(prize);
    }
    let (typed, other) = (quoted(typed), rules.other());
    if find(&name, other).is_some() {
        refuse!(
            "{typed} is a {other} prize, and this is {rules} bingo: choose one that bingo prizes{} lists",
            rules.flag()
        );
    }
    let lists = ["uk", "tambola"]
        .into_iter()
        .filter(|list| rules == HallRules::Ninety && *list != name);
    refuse!(
        "there is no prize called {typed}: the nearest is {}, and bingo prizes{} lists them all",
        nearest(&name, names(rules).chain(lists)),
        rules.flag()
    )
}

fn find(name: &str, rules: HallRules) -> Option<PrizeRule> {
    if let (Some(count), HallRules::Ninety) = (name.strip_prefix("early-"), rules) {
        let (count, word) = (1..)
            .zip(COUNTS)
            .find(|&(number, word)| count == word || count.parse() == Ok(number))?;
        return PrizeRule::new(
            &format!("early-{word}"),
            &format!("early {word}"),
            rules,
            vec![Target::Any(count)],
        )
        .ok();
    }
    let name = match (name, rules) {
        ("coverall" | "house" | "full-house", HallRules::SeventyFive) => "blackout",
        ("full-house", _) => "house",
        ("one-line", _) => "line",
        ("top-line" | "middle-line" | "bottom-line", _) => name.trim_end_matches("-line"),
        ("four-corners", _) => "corners",
        ("corners-and-center", _) => "corners-and-centre",
        ("letter-x", _) => "x",
        _ => name,
    };
    let &(name, _, ways) = rows(rules)
        .iter()
        .find(|(known, ..)| *known == name || known.strip_prefix("letter-") == Some(name))?;
    PrizeRule::new(name, &title(name), rules, targets(ways, rules)?).ok()
}

/// The title of the prize with this `name`, as a caller would say it.
fn title(name: &str) -> String {
    match name {
        "line" => "one line".to_owned(),
        "house" => "full house".to_owned(),
        "top" | "middle" | "bottom" => format!("{name} line"),
        "x" => "letter X".to_owned(),
        _ => match name.rsplit_once('-') {
            Some((word, letter)) if letter.len() == 1 => {
                format!("{word} {}", letter.to_uppercase())
            }
            _ => name.replace('-', " "),
        },
    }
}

fn targets(ways: Ways, rules: HallRules) -> Option<Vec<Target>> {
    let (pictures, anywhere, any_way_up) = match ways {
        Drawn(pictures) => (pictures, false, false),
        AnyWayUp(picture) => (picture, false, true),
        Anywhere(picture) => (picture, true, true),
        Other(target) => return Some(vec![target]),
        TwoOf(name) => return Some(pairs(find(name, rules)?.targets())),
    };
    let placed = |picture| {
        Target::of_picture(
            picture,
            Freedom {
                anywhere,
                any_way_up,
            },
            rules,
        )
        .ok()
    };
    Some(
        pictures
            .split(' ')
            .map(placed)
            .collect::<Option<Vec<_>>>()?
            .concat(),
    )
}

fn pairs(targets: &[Target]) -> Vec<Target> {
    let singles: Vec<NumberSet> = targets
        .iter()
        .filter_map(|target| target.places())
        .collect();
    let mut pairs = Vec::new();
    for (index, &first) in singles.iter().enumerate() {
        pairs.extend(
            singles[index + 1..]
                .iter()
                .map(|&second| Target::Places(first | second)),
        );
    }
    pairs
}
