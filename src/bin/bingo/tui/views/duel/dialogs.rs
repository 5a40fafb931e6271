//! The boxes that open over the duel: a player's name, an address, and the options.

use bingo::Rules;
use ratatui::text::Text;

use super::Action;
use super::after::record::RecordAction;
use super::link::games::{self, JoinAction};
use crate::bad_input::{BadInput, refuse};
use crate::duel::name::Name;
use crate::duel::options::{self, FirstTo, GUEST, Level, Options, USUAL_PRIZE};
use crate::duel::rivalry::Rivalry;
use crate::duel::score::Score;
use crate::duel::seat::Seat;
use crate::duel::table::Table;
use crate::duel::ways::Way;
use crate::net::address::Address;
use crate::prizes::catalogue;
use crate::prizes::listed::Listed;
use crate::prizes::prize::PrizeRule;
use crate::text::is_invisible;
use crate::tickets::HallRules;
use crate::tui::dialog::{Dialog, Fields};
use crate::tui::theme::Theme;
use crate::tui::widgets::fields::{Choice, Field, TextField};
use crate::tui::widgets::pictures;

pub const OPTIONS_HELP: &str = "choose a match, a way to play, the computer or a prize";

#[derive(Clone)]
pub enum Reply {
    /// Give up the game that is remembered, for the one on the command line.
    StartAfresh(Box<Table>),
    /// Do this after all.
    Do(Box<Action>),
    Name(Seat, Name),
    OwnName(Name),
    Options(Options, Option<PrizeRule>),
}

impl From<Action> for Reply {
    fn from(action: Action) -> Self {
        Self::Do(Box::new(action))
    }
}

pub fn start_afresh(remembered: &Table, proposed: Table) -> Dialog<Reply> {
    let question = format!(
        "A game is remembered: {}. Give it up, and start afresh? No carries on with it.",
        remembered.standing()
    );
    Dialog::question(
        "New game?",
        question,
        Reply::StartAfresh(Box::new(proposed)),
    )
}

pub fn rename(seat: Seat, names: &[Name; 2]) -> Dialog<Reply> {
    let other = names[seat.other()].clone();
    let field = TextField::text("Name", &names[seat]);
    Dialog::one_field("Name", "Who plays this card?", field, move |typed| {
        let name = Name::new(seat, typed)?;
        if name.looks_like(&other) {
            refuse!("the other player is called {other}: choose another name");
        }
        Ok(Reply::Name(seat, name))
    })
}

/// Asks for the name that other computers are to see, for the reason that is given `about` it.
pub fn own_name(about: &str, suggestion: &str) -> Dialog<Reply> {
    Dialog::one_field(
        "Your name",
        about,
        TextField::text("Name", suggestion),
        |typed| {
            if is_invisible(typed) {
                refuse!("type a name, so that your friend can tell that it is you");
            }
            Ok(Reply::OwnName(Name::new(GUEST, typed)?))
        },
    )
}

pub fn address(last: Option<&Address>) -> Dialog<Reply> {
    let field = TextField::text("Address", last.map(Address::to_string).unwrap_or_default());
    let about = "Type the address that your friend's screen shows.";
    Dialog::one_field("Join", about, field, |typed| {
        Ok(
            Action::Join(JoinAction::Choose(games::Listed::Address(Address::read(
                typed,
            )?)))
            .into(),
        )
    })
}

pub fn clear_record([one, two]: &Rivalry) -> Dialog<Reply> {
    let question = format!(
        "Clear the record of {} and {}? It cannot be brought back.",
        one.name, two.name
    );
    Dialog::question(
        "Clear it?",
        question,
        Action::Record(RecordAction::Clear).into(),
    )
}

pub fn options(table: &Table) -> Dialog<Reply> {
    let (before, score) = (table.options, &table.score);
    let mut about = "For a match, type how many wins take it; empty is no match.".to_owned();
    if !before.has_guest() {
        about += " The computer's level counts in all but Classic.";
    }
    let is_scoring = score.wins != [0; 2] && table.match_winner().is_none();
    if is_scoring {
        about += " Starting a match, or changing the opponent, clears the score.";
    }
    let match_so_far = if is_scoring && before.first_to.is_some() {
        score.clone()
    } else {
        Score::default()
    };
    Dialog::prompt("Options", about, OptionsFields::new(table, match_so_far))
}

fn read_prize(text: &str, before: Option<&PrizeRule>) -> Result<Option<PrizeRule>, BadInput> {
    match before {
        Some(before) if before.name() == text => Ok(Some(before.clone())),
        _ => options::prize(text),
    }
}

struct OptionsFields {
    first_to: TextField,
    way: Choice<Way>,
    /// This field is left out while a guest has player 2's seat.
    computer: Option<Choice<Option<Level>>>,
    prize: TextField,
    /// A player's own prize has only its name in the field.
    prize_before: Option<PrizeRule>,
    before: Options,
    rules: Rules,
    /// The score of a match that the new options would continue.
    match_so_far: Score,
}

impl Fields<Reply> for OptionsFields {
    fn list(&self) -> Vec<&dyn Field> {
        let computer = self.computer.as_ref().map(|field| field as &dyn Field);
        let fields = [
            Some(&self.first_to as &dyn Field),
            Some(&self.way),
            computer,
            Some(&self.prize),
        ];
        fields.into_iter().flatten().collect()
    }

    fn list_mut(&mut self) -> Vec<&mut dyn Field> {
        let computer = self.computer.as_mut().map(|field| field as &mut dyn Field);
        let fields = [
            Some(&mut self.first_to as &mut dyn Field),
            Some(&mut self.way),
            computer,
            Some(&mut self.prize),
        ];
        fields.into_iter().flatten().collect()
    }

    fn preview(&self, width: u16, theme: &Theme) -> Text<'static> {
        match read_prize(self.prize.value(), self.prize_before.as_ref()) {
            Ok(Some(prize)) => pictures::gallery(&[Listed::alone(&prize)], width, theme),
            _ => Text::default(),
        }
    }

    fn read(&mut self) -> Result<Reply, BadInput> {
        let Self {
            before,
            ref match_so_far,
            ..
        } = *self;
        let first_to = self.first_to.read(|text| match text {
            "" | "0" => Ok(None),
            _ => {
                let wins = FirstTo::read(text)?;
                if let Some(leader) = match_so_far.match_winner(wins) {
                    refuse!(
                        "the match would be over already: give more than {}",
                        match_so_far.wins[leader]
                    );
                }
                Ok(Some(wins))
            }
        })?;
        let prize = self
            .prize
            .read(|text| read_prize(text, self.prize_before.as_ref()))?;
        self.way.chosen().check(self.rules, prize.as_ref())?;
        Ok(Reply::Options(
            Options {
                first_to,
                way: self.way.chosen(),
                opponent: self
                    .computer
                    .as_ref()
                    .map_or(before.opponent, |field| field.chosen().into()),
                ..before
            },
            prize,
        ))
    }
}

impl OptionsFields {
    fn new(table: &Table, match_so_far: Score) -> Self {
        let (options, prize) = (table.options, table.prize.as_ref());
        let first_to = options.first_to.map(|wins| wins.to_string());
        let levels = Level::ALL.map(|level| (Some(level), level.title()));
        let levels = [&[(None, "None")], &levels[..]].concat();
        Self {
            first_to: TextField::number("First to", first_to.unwrap_or_default()),
            way: Choice::new("Way", &Way::ALL.map(|way| (way, way.title())), options.way),
            computer: (!options.has_guest())
                .then(|| Choice::new("Computer", &levels, options.computer())),
            prize: TextField::list(
                "Prize",
                prize.map_or(USUAL_PRIZE, PrizeRule::name),
                [USUAL_PRIZE]
                    .into_iter()
                    .chain(catalogue::names(HallRules::SeventyFive))
                    .collect(),
            ),
            prize_before: prize.cloned(),
            before: options,
            rules: table.rules,
            match_so_far,
        }
    }
}
