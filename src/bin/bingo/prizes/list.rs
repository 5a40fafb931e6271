//! The prizes of one game, and how a host writes them: `line,two-lines,house`.

use std::fmt;
use std::ops::Index;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::catalogue;
use super::listed::{Jackpot, Listed};
use super::picture::Freedom;
use super::prize::{PrizeRule, SavedPrize};
use super::target::Target;
use crate::bad_input::{BadInput, Within, refuse};
use crate::text::{counted, is_invisible, joined, label, printable, quoted};
use crate::tickets::HallRules;

const MOST_PRIZES: usize = 20;
const LONGEST_WORTH: usize = 30;

/// The lists that have names, for 90 balls. Version 1 saves hold only these names, so neither may change.
pub const NAMED_LISTS: [(&str, &str); 2] = [
    ("uk", "line,two-lines,house"),
    ("tambola", "early-five+top+middle+bottom+corners+house"),
];

/// A prize's position in its game's list. A prize that is listed twice has two positions.
/// Only a list gives one out, and it holds for that list alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PrizeIndex(usize);

impl PrizeIndex {
    #[cfg(test)]
    pub const fn at(position: usize) -> Self {
        Self(position)
    }

    /// Its position, from 0.
    pub const fn get(self) -> usize {
        self.0
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrizeList {
    /// The list as `--prizes` would take it.
    text: String,
    /// There is at least one, and all follow the same rules.
    prizes: Rc<[Listed]>,
}

impl PrizeList {
    /// What is played for unless the host says otherwise.
    pub fn usual(rules: HallRules) -> Self {
        let text = if rules == HallRules::Ninety {
            "uk"
        } else {
            "line"
        };
        Self::parse(text, rules).expect("the catalogue has these")
    }

    pub fn parse(text: &str, rules: HallRules) -> Result<Self, BadInput> {
        let named = NAMED_LISTS
            .into_iter()
            .filter(|_| rules == HallRules::Ninety);
        // A named list may stand among other prizes, as in tambola+house.
        let spelled_out = |word| {
            named
                .clone()
                .find(|(name, _)| name.eq_ignore_ascii_case(str::trim(word)))
                .map_or(word, |(_, list)| list)
        };
        let list = joined(
            text.split(',')
                .map(|stage| joined(stage.split('+').map(spelled_out), "+")),
            ",",
        );
        if list.split([',', '+']).count() > MOST_PRIZES {
            refuse!(
                "that is over {MOST_PRIZES} prizes, which is the most for one game: leave some out"
            );
        }
        let (mut stages, mut written) = (Vec::<Vec<PrizeRule>>::new(), Vec::new());
        for stage in list.split(',') {
            let (mut together, mut words) = (Vec::new(), Vec::new());
            for word in stage.split('+').map(str::trim) {
                // A host's own prize needs its picture only the first time.
                let earlier = stages
                    .iter()
                    .flatten()
                    .chain(&together)
                    .find(|prize| prize.name().to_lowercase() == word.to_lowercase());
                let prize = earlier
                    .cloned()
                    .map_or_else(|| parse_one(word, rules), Ok)?;
                words.push(if word.contains('=') {
                    word.to_owned()
                } else {
                    prize.name().to_owned()
                });
                together.push(prize);
            }
            stages.push(together);
            written.push(words.join("+"));
        }
        let written = written.join(",");
        let name = named
            .into_iter()
            .find(|(_, list)| *list == written)
            .map(|(name, _)| name.to_owned());
        Self::new(&name.unwrap_or(written), stages)
    }

    /// Builds a list from its `stages`. `text` is how the host wrote it.
    pub fn new(text: &str, stages: Vec<Vec<PrizeRule>>) -> Result<Self, BadInput> {
        if !(1..=MOST_PRIZES).contains(&stages.iter().map(Vec::len).sum()) {
            refuse!("a game has from 1 to {MOST_PRIZES} prizes");
        }
        let mut prizes: Vec<Listed> = Vec::new();
        for (stage, together) in stages.into_iter().enumerate() {
            for prize in together {
                let namesakes = prizes
                    .iter()
                    .filter(|other| other.prize.name() == prize.name());
                if namesakes.clone().any(|other| other.prize != prize) {
                    refuse!(
                        "two different prizes are called {}: give one another name",
                        quoted(prize.name())
                    );
                }
                prizes.push(Listed {
                    nth: namesakes.count() + 1,
                    prize,
                    stage,
                    worth: String::new(),
                    jackpot: None,
                });
            }
        }
        Ok(Self {
            text: printable(text),
            prizes: prizes.into(),
        })
    }

    /// The same prizes, with one `worth` for each in order. If every worth is blank, their count is
    /// not checked.
    pub fn worth(&self, worth: &[String]) -> Result<Self, BadInput> {
        let is_blank = worth.iter().all(|worth| worth.trim().is_empty());
        if !is_blank && worth.len() != self.prizes.len() {
            refuse!(
                "{} for {}: give one for each in turn, and an empty one for a prize that has none",
                counted(worth.len(), "value"),
                counted(self.prizes.len(), "prize")
            );
        }
        let mut prizes = self.prizes.to_vec();
        for (index, listed) in prizes.iter_mut().enumerate() {
            listed.worth = label(
                worth.get(index).map_or("", String::as_str),
                "what a prize is worth",
                LONGEST_WORTH,
            )?;
        }
        Ok(Self {
            text: self.text.clone(),
            prizes: prizes.into(),
        })
    }

    /// The same prizes, with this `jackpot` or none on the last.
    pub fn with_jackpot(&self, mut jackpot: Option<Jackpot>) -> Result<Self, BadInput> {
        let mut prizes = self.prizes.to_vec();
        let last = prizes.last_mut().expect("a game has a prize");
        if let Some(Jackpot {
            within,
            consolation,
        }) = &mut jackpot
        {
            let calls = last.prize.fewest_numbers()..=self.rules().last_ball().into();
            if !calls.contains(within) {
                refuse!(
                    "{last} cannot be a jackpot within {within} calls: use a number from {} to {}",
                    calls.start(),
                    calls.end()
                );
            }
            *consolation = label(consolation, "a consolation", LONGEST_WORTH)?;
        }
        last.jackpot = jackpot;
        Ok(Self {
            text: self.text.clone(),
            prizes: prizes.into(),
        })
    }

    pub fn last(&self) -> &Listed {
        self.prizes.last().expect("a game has a prize")
    }

    /// What each prize is worth.
    pub fn worths(&self) -> Vec<String> {
        self.prizes
            .iter()
            .map(|listed| listed.worth.clone())
            .collect()
    }

    /// Whether the two lists have the same rules, text, worths and jackpot. Their patterns are not compared,
    /// since a later catalogue may define the names differently.
    pub fn is_written_as(&self, other: &Self) -> bool {
        (self.rules(), &self.text, self.worths()) == (other.rules(), &other.text, other.worths())
            && self.last().jackpot == other.last().jackpot
    }

    /// These prizes with the worth and the consolation of the `other` list, if it is written the same but for those.
    pub fn with_worth_of(&self, other: &Self) -> Option<Self> {
        let within = |list: &Self| list.last().jackpot.as_ref().map(|jackpot| jackpot.within);
        let list = self
            .worth(&other.worths())
            .ok()?
            .with_jackpot(other.last().jackpot.clone())
            .ok()?;
        (list.is_written_as(other) && within(self) == within(other)).then_some(list)
    }

    pub fn save(&self) -> SavedList {
        let save_stage =
            |stage: &[Listed]| stage.iter().map(|listed| listed.prize.save()).collect();
        let mut worth = self.worths();
        if worth.iter().all(String::is_empty) {
            worth.clear();
        }
        SavedList {
            prizes: self.text.clone(),
            rules: self.rules(),
            stages: self.stages().map(save_stage).collect(),
            worth,
            jackpot: self.last().jackpot.clone(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its text, with each prize of a named list written out.
    pub fn spelled_out(&self) -> &str {
        let named = NAMED_LISTS.into_iter().find(|(name, _)| *name == self.text);
        named.map_or(&self.text, |(_, list)| list)
    }

    pub fn rules(&self) -> HallRules {
        self.prizes[0].prize.rules()
    }

    pub fn listed(&self) -> &[Listed] {
        &self.prizes
    }

    pub fn indices(&self) -> impl Iterator<Item = PrizeIndex> + use<> {
        (0..self.prizes.len()).map(PrizeIndex)
    }

    pub fn stages(&self) -> impl Iterator<Item = &[Listed]> {
        self.prizes.chunk_by(|one, next| one.stage == next.stage)
    }

    /// Whether the two prizes have the same name, as a first and a second full house do.
    pub fn are_namesakes(&self, one: PrizeIndex, other: PrizeIndex) -> bool {
        self[one].prize.name() == self[other].prize.name()
    }

    /// The prizes that must be won before this one can be claimed.
    pub fn before(&self, index: PrizeIndex) -> impl Iterator<Item = PrizeIndex> {
        let earlier = (0..index.0).map(PrizeIndex);
        earlier.filter(move |&other| {
            self[other].stage < self[index].stage || self.are_namesakes(other, index)
        })
    }
}

/// A list as files hold it. Version 1 of a saved game has only `prizes`.
#[derive(Serialize, Deserialize)]
pub struct SavedList {
    /// As `--prizes` takes it.
    prizes: String,
    #[serde(default)]
    rules: HallRules,
    #[serde(default)]
    stages: Vec<Vec<SavedPrize>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    worth: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    jackpot: Option<Jackpot>,
}

impl SavedList {
    pub fn read(self) -> Result<PrizeList, BadInput> {
        let read_stage = |stage: Vec<SavedPrize>| {
            stage
                .into_iter()
                .map(|prize| prize.read(self.rules))
                .collect()
        };
        let stages = self
            .stages
            .into_iter()
            .map(read_stage)
            .collect::<Result<_, _>>()?;
        PrizeList::new(&self.prizes, stages)?
            .worth(&self.worth)?
            .with_jackpot(self.jackpot)
    }

    /// Reads a version 1 list, which is only the name `uk` or `tambola`.
    pub fn read_named(&self) -> Result<PrizeList, BadInput> {
        if NAMED_LISTS.iter().all(|(name, _)| *name != self.prizes) {
            refuse!("there are no such prizes");
        }
        PrizeList::parse(&self.prizes, HallRules::Ninety)
    }
}

impl Index<PrizeIndex> for PrizeList {
    type Output = Listed;

    fn index(&self, index: PrizeIndex) -> &Listed {
        &self.prizes[index.0]
    }
}

/// `UK prizes`, `prizes line,blackout`.
impl fmt::Display for PrizeList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = |stage: &[Listed]| joined(stage.iter().map(|listed| listed.prize.name()), "+");
        match self.text() {
            "uk" => f.write_str("UK prizes"),
            "tambola" => f.write_str("tambola prizes"),
            _ => write!(f, "prizes {}", joined(self.stages().map(names), ",")),
        }
    }
}

/// Reads one prize: a name from the catalogue, `NAME=` and such a name, or `NAME=PICTURE`. A
/// picture may be followed by `:anywhere` or `:any-way-up`.
pub fn parse_one(text: &str, rules: HallRules) -> Result<PrizeRule, BadInput> {
    let Some((name, drawing)) = text.split_once('=') else {
        return match text.trim() {
            "" => refuse!("a prize is missing: name one, such as line or house"),
            picture if picture.contains('/') => {
                refuse!("{} has no name: write NAME=PICTURE", quoted(picture))
            }
            name => catalogue::named(name, rules),
        };
    };
    let name = joined(name.split_whitespace(), " ");
    if is_invisible(&name) || name.contains([',', '+', ':']) {
        refuse!(
            "{} is no name for a prize: give one that shows, with no comma, plus or colon",
            quoted(&name)
        );
    }
    if !drawing.contains(['/', ':', '.', '…'])
        && let Ok(known) = catalogue::named(drawing, rules)
    {
        return PrizeRule::new(&name, &name, rules, known.targets().to_vec());
    }
    let mut parts = drawing.split(':').map(str::trim);
    let picture = parts.next().unwrap_or_default();
    let mut freedom = Freedom::default();
    for part in parts {
        match part.to_lowercase().replace(' ', "-").as_str() {
            "anywhere" => freedom.anywhere = true,
            "any-way-up" => freedom.any_way_up = true,
            _ => refuse!(
                "{} cannot follow a picture: write :anywhere, :any-way-up or both",
                quoted(part)
            ),
        }
    }
    let targets = Target::of_picture(picture, freedom, rules).within(quoted(&name))?;
    PrizeRule::new(&name, &name, rules, targets)
}
