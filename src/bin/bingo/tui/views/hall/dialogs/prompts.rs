//! The fields of the hall's prompts, and how they are read.

use ratatui::text::Text;

use crate::bad_input::{BadInput, refuse};
use crate::formats::runs::Runs;
use crate::formats::{balls, numbers};
use crate::hall::HallSetup;
use crate::hall::events::GameEvent;
use crate::hall::game::Game;
use crate::hall::in_play::InPlay;
use crate::hall::setup::{GameSetup, USUAL_COUNT};
use crate::hall::state::HallState;
use crate::prizes::catalogue;
use crate::prizes::list::{NAMED_LISTS, PrizeList};
use crate::text::{clipped, counted, quoted};
use crate::tickets::HallRules;
use crate::tui::dialog::{Fields, list_fields};
use crate::tui::theme::Theme;
use crate::tui::views::hall::action::{Action, Opening};
use crate::tui::widgets::fields::{Choice, TextField};
use crate::tui::widgets::pictures;
use crate::tui::widgets::text::wrapped;

pub fn read_ticket(text: &str, state: &HallState) -> Result<Action, BadInput> {
    Ok(Action::Open(match state.holder_called(text)? {
        _ if text.is_empty() && state.game().in_play().is_none() => Opening::ReadBack,
        Some(holder) => Opening::Tickets(holder),
        None => Opening::Claim(state.claimant(text)?),
    }))
}

/// Reads what follows `c`. A name that was typed straight on the board has lost its own c to that key.
pub fn read_claimant(text: &str, state: &HallState) -> Result<Action, BadInput> {
    let is_lower = text.starts_with(char::is_lowercase);
    let with_the_key = is_lower.then(|| state.holder_called(&format!("c{text}")));
    match (state.holder_called(text), with_the_key) {
        (Ok(Some(one)), Some(Ok(Some(other)))) if one != other => refuse!(
            "that may be {} or {}: start the name with a capital",
            state.name_of(&one).unwrap_or_default(),
            state.name_of(&other).unwrap_or_default()
        ),
        (Ok(None) | Err(_), Some(Ok(Some(holder)))) => Ok(Action::Open(Opening::Tickets(holder))),
        _ => read_ticket(text, state),
    }
}

pub fn read_ball_or_ticket(text: &str, state: &HallState) -> Result<Action, BadInput> {
    const SHORTEST_ID: usize = "3-1-5".len();
    if state.stage().is_a_break() {
        refuse!("no game is on: press Esc, and then n or j to go to one");
    }
    if !text.is_empty() && !text.contains(char::is_numeric) {
        return match state.holder_called(text)? {
            Some(holder) => Ok(Action::Open(Opening::Tickets(holder))),
            None => refuse!(
                "{} is not a number, and no player here has a name: type a ball or a ticket's ID",
                quoted(text)
            ),
        };
    }
    if text.chars().count() >= SHORTEST_ID {
        return read_ticket(text, state);
    }
    let game = state.game();
    let ball = read_ball(text, game)?;
    match game.check(GameEvent::Hand(ball)) {
        Err(cause) if game.is_by_hand() => {
            refuse!("{cause}. If that one was mistyped, press Esc and f")
        }
        event => Ok(Action::Play(event?)),
    }
}

pub fn read_ball(text: &str, game: &Game) -> Result<u8, BadInput> {
    match balls::calls(text, game.rules())?[..] {
        [ball] => Ok(ball),
        _ => refuse!("type one ball, from 1 to {}", game.rules().last_ball()),
    }
}

/// The fields that choose the strips in play. With the series left empty, any ticket may claim.
pub struct StripsFields {
    series: TextField,
    strips: TextField,
}

impl Fields<Action> for StripsFields {
    list_fields!(series, strips);

    fn preview(&self, width: u16, theme: &Theme) -> Text<'static> {
        let strips = Runs::parse(self.strips.value())
            .ok()
            .filter(|_| !self.series.value().is_empty());
        strips
            .map(|strips| in_play_preview(&strips, "strip", width, theme))
            .unwrap_or_default()
    }

    fn read(&mut self) -> Result<Action, BadInput> {
        Ok(self
            .strips()?
            .map(GameEvent::InPlay)
            .map_or(Action::Close, Action::Play))
    }
}

impl StripsFields {
    pub fn new(tickets: Option<&InPlay>) -> Self {
        let series = tickets.map(|tickets| tickets.series().to_string());
        let usual = Runs::counting(1, USUAL_COUNT);
        Self {
            series: TextField::number("Series", series.unwrap_or_default()),
            strips: TextField::numbers("Strips", tickets.map_or(&usual, InPlay::strips)),
        }
    }

    fn strips(&mut self) -> Result<Option<InPlay>, BadInput> {
        let series = self
            .series
            .read(|text| (!text.is_empty()).then(|| numbers::seed(text)).transpose())?;
        let Some(series) = series else {
            return Ok(None);
        };
        self.strips
            .read(|text| InPlay::new(series, Runs::parse(text)?))
            .map(Some)
    }
}

pub struct NewGameFields {
    strips: StripsFields,
    rules: Choice<HallRules>,
    prizes: TextField,
    /// The prizes that the field was filled in with. If its text is unchanged these are used as
    /// they are, since a newer catalogue might read the same names differently.
    suggested: PrizeList,
    /// The field and the suggestion for the other number of balls, kept so that switching loses no typing.
    set_aside: (TextField, PrizeList),
}

impl Fields<Action> for NewGameFields {
    list_fields!(strips.series, strips.strips, rules, prizes);

    fn changed(&mut self) {
        if self.rules.chosen() != self.suggested.rules() {
            std::mem::swap(&mut self.prizes, &mut self.set_aside.0);
            std::mem::swap(&mut self.suggested, &mut self.set_aside.1);
        }
    }

    fn preview(&self, width: u16, theme: &Theme) -> Text<'static> {
        read_prizes(self.prizes.value(), &self.suggested)
            .map(|prizes| pictures::gallery(prizes.listed(), width, theme))
            .unwrap_or_default()
    }

    fn read(&mut self) -> Result<Action, BadInput> {
        Ok(Action::Start(HallSetup::Game(GameSetup {
            tickets: self.strips.strips()?,
            prizes: self
                .prizes
                .read(|text| read_prizes(text, &self.suggested))?,
            seed: None,
        })))
    }
}

impl NewGameFields {
    pub fn new(next: GameSetup) -> Self {
        let rules = Choice::new(
            "Balls",
            &[(HallRules::Ninety, "90"), (HallRules::SeventyFive, "75")],
            next.rules(),
        );
        let other = PrizeList::usual(next.rules().other());
        Self {
            set_aside: (prizes_field(&other), other),
            strips: StripsFields::new(next.tickets.as_ref()),
            rules,
            prizes: prizes_field(&next.prizes),
            suggested: next.prizes,
        }
    }
}

pub fn prizes_field(prizes: &PrizeList) -> TextField {
    let lists = NAMED_LISTS
        .into_iter()
        .map(|(name, _)| name)
        .filter(|_| prizes.rules() == HallRules::Ninety);
    TextField::list(
        "Prizes",
        prizes.text(),
        lists.chain(catalogue::names(prizes.rules())).collect(),
    )
}

pub fn read_prizes(text: &str, suggested: &PrizeList) -> Result<PrizeList, BadInput> {
    if text == suggested.text() {
        Ok(suggested.clone())
    } else {
        PrizeList::parse(text, suggested.rules())
    }
}

/// One field adds strips to those in play. The other holds the whole list, so that it can be corrected.
pub struct LatecomersFields {
    game: Game,
    in_play: InPlay,
    /// `book` or `strip`.
    noun: &'static str,
    more: TextField,
    sold: TextField,
}

impl Fields<Action> for LatecomersFields {
    list_fields!(more, sold);

    fn preview(&self, width: u16, theme: &Theme) -> Text<'static> {
        let Ok(sold) = Runs::parse(self.sold.value()) else {
            return Text::default();
        };
        let all = Runs::parse(self.more.value()).map_or(sold.clone(), |more| sold.with(&more));
        in_play_preview(&all, self.noun, width, theme)
    }

    fn read(&mut self) -> Result<Action, BadInput> {
        let game = &self.game;
        let event = |strips: Runs| game.check(GameEvent::InPlay(self.in_play.with_strips(strips)?));
        let sold = self.sold.read(Runs::parse)?;
        if self.more.value().is_empty() {
            if sold == *self.in_play.strips() {
                return Ok(Action::Close);
            }
            return self.sold.read(|_| event(sold)).map(Action::Play);
        }
        let add = |text: &str| {
            let more = Runs::parse(text)?;
            if sold.with(&more) == sold {
                refuse!("{more}: already in play. To leave the others out, type it after Sold");
            }
            event(sold.with(&more))
        };
        self.more.read(add).map(Action::Play)
    }
}

impl LatecomersFields {
    pub fn new(game: &Game, in_play: &InPlay, noun: &'static str) -> Self {
        Self {
            noun,
            game: game.clone(),
            in_play: in_play.clone(),
            more: TextField::numbers("Add", ""),
            sold: TextField::numbers("Sold", in_play.strips()),
        }
    }
}

/// Says how a `list` was read. A lone number is one book here, though it is a count in a programme.
fn in_play_preview(list: &Runs, noun: &str, width: u16, theme: &Theme) -> Text<'static> {
    let words = match (list.count(), list.first()) {
        (1, only @ 2..) => format!(
            "{noun} {only} alone. For {}, type 1-{only}",
            counted(only, noun)
        ),
        (count, _) => format!(
            "{}, {}",
            counted(count, noun),
            clipped(&list.to_string(), 60)
        ),
    };
    wrapped(&format!("In play: {words}."), width, theme.strong).into()
}
