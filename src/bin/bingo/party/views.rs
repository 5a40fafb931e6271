//! What each phone may see. Nothing here tells of another guest's tickets, or of a ball to come.

use bingo::NumberSet;

use super::door::Admission;
use super::rules::{Guest, Party};
use crate::hall::clock::hour_and_minute;
use crate::hall::events::Award;
use crate::hall::game::Game;
use crate::hall::holders::Holder;
use crate::hall::nicknames::Nicknames;
use crate::hall::night::{Stage, Status};
use crate::hall::state::HallState;
use crate::hall::totals::totals;
use crate::prizes::catalogue;
use crate::prizes::list::PrizeIndex;
use crate::secret::Secret;
use crate::text::{capitalised, in_words, joined, sentence};
use crate::tickets::{Face, HallRules, Id};

/// How many of a prize's ways to win are pictured, when it is the only prize.
const MOST_PATTERNS: usize = 4;

/// What every guest sees alike.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SharedView {
    /// The night's title, if it has one.
    pub night: String,
    pub title: String,
    pub rules: HallRules,
    pub calls: Vec<u8>,
    pub nickname: Option<String>,
    pub prizes: Vec<PrizeView>,
    /// What else a guest's own page depends on: the phones' series, the awards, and each prize's worth.
    pub stakes: (Option<u32>, usize, Vec<String>),
    /// Who has just claimed or won, and any correction.
    pub news: Vec<Message>,
    /// In an interval, and once a game or the night is over.
    pub rest: Option<Break>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrizeView {
    pub words: String,
    /// Where it may lie, if it has more ways to win than are pictured.
    pub placing: Option<String>,
    /// Some of its ways to win, as [`Target::drawing`](crate::prizes::target::Target::drawing) gives them.
    pub patterns: Vec<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Break {
    pub heading: String,
    pub words: String,
    /// Each prize, and who won it.
    pub winners: Vec<(String, String)>,
    /// Whether the last prize can still be shared, so that the tickets stay in sight.
    pub takes_ties: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Plain(String),
    Good(String),
    Bad(String),
    Alert(String),
}

/// What only one guest sees.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GuestView {
    pub name: String,
    pub tickets: Vec<Face>,
    /// For each ticket, whether its marks are one from a prize.
    pub is_one_away: Vec<bool>,
    pub marks: NumberSet,
    pub missed: NumberSet,
    pub is_helped: bool,
    pub may_claim: bool,
    pub notes: Vec<Message>,
    /// What they have just won.
    pub won: Option<String>,
    /// Once a game is over, all that they have won so far.
    pub winnings: Option<String>,
}

/// What one phone shows.
pub enum PhoneView {
    Playing(GuestView),
    /// The field for a name, with why the last one was refused, and the guest who has that one.
    Entrance {
        refusal: Option<String>,
        taken: Option<String>,
    },
    /// The phone has asked for a guest's tickets, and shows this number.
    WaitingForHost(u32),
    /// The guest's name to correct, with why the last try was refused.
    Renaming(String, Option<String>),
}

impl Party {
    pub fn board(
        &self,
        state: &HallState,
        nicknames: &Nicknames,
        waits_for_host: bool,
    ) -> SharedView {
        let game = state.game();
        let playing_for = game.playing_for();
        let prize = |&prize: &PrizeIndex| {
            let listed = &game.prizes()[prize];
            let targets = listed.prize.targets().iter();
            let most = if playing_for.len() == 1 {
                MOST_PATTERNS
            } else {
                1
            };
            // The ways are sampled evenly, so that a line is seen to lie across, down or aslant.
            let step = targets.len().div_ceil(most).max(1);
            let call = game.calls().len();
            let words = match listed.pays_jackpot_at(call) {
                true => listed.with_worth(),
                false => listed.with(listed.worth_at(call)),
            };
            let ways = || format!("in any of {} ways", targets.len());
            PrizeView {
                words: capitalised(words),
                placing: (step > 1)
                    .then(|| catalogue::about(&listed.prize).map_or_else(ways, str::to_owned)),
                patterns: targets
                    .rev()
                    .step_by(step)
                    .rev()
                    .map(|target| target.drawing(game.rules()))
                    .collect(),
            }
        };
        let claimants = joined(self.claimants(game).map(|guest| &guest.name), ", ");
        let news = [
            game.correction()
                .map(|words| Message::Alert(format!("Correction: {words}."))),
            (!claimants.is_empty())
                .then(|| Message::Alert(format!("Bingo called by {claimants}."))),
            waits_for_host.then(|| Message::Alert("Waiting for the host.".to_owned())),
            last_wins(game).map(Message::Good),
        ];
        SharedView {
            night: state.title().to_owned(),
            title: match state.night() {
                Some(night) if !night.stage().is_a_break() => night.place(night.current()),
                _ => String::new(),
            },
            rules: game.rules(),
            calls: game.calls().to_vec(),
            nickname: game
                .calls()
                .last()
                .and_then(|&ball| nicknames.of(ball, game.rules())),
            prizes: playing_for.iter().map(prize).collect(),
            stakes: (self.series, game.awards().len(), game.prizes().worths()),
            news: news.into_iter().flatten().collect(),
            rest: rest(state),
        }
    }

    /// What the phone with this `token` shows.
    pub fn view_for(&self, token: &Secret, state: &HallState) -> PhoneView {
        if let Some(index) = self.index_of(token) {
            let guest = &self.guests[index];
            return match guest.is_editing_name {
                true => PhoneView::Renaming(guest.name.clone(), guest.refusal.clone()),
                false => PhoneView::Playing(self.hand(guest, state)),
            };
        }
        let (refusal, taken) = match self.admission(token) {
            Some(Admission::Refused(why)) => (Some(why.clone()), None),
            Some(&Admission::Unseated(why)) => (Some(why.to_owned()), None),
            Some(&Admission::NameTaken(book)) if let Some(guest) = self.guest(book) => {
                let why = "That name is taken. Add to yours, or ask below for your tickets back.";
                (Some(why.to_owned()), Some(guest.name.clone()))
            }
            Some(&Admission::Asking(request)) if self.guest(request.book).is_some() => {
                return PhoneView::WaitingForHost(request.code);
            }
            _ => (self.check_room().err().map(sentence), None),
        };
        PhoneView::Entrance { refusal, taken }
    }

    pub(super) fn hand(&self, guest: &Guest, state: &HallState) -> GuestView {
        let game = state.game();
        let tickets = game.phone_tickets(guest.book);
        let missed = game
            .calls()
            .iter()
            .filter(|ball| guest.missed.contains(ball));
        let missed = joined(missed, " ");
        let is_theirs = |award: &&Award| award.ticket.is_some_and(|id| tickets.contains(&id));
        let awards = last_won(game).flat_map(|prize| game.awards_of(prize).filter(is_theirs));
        let won = in_words(awards.map(|award| what_was_won(game, award)));
        let withdrawn = guest
            .withdrawn
            .filter(|&prize| !game.awards_of(prize).any(|award| is_theirs(&award)));
        let marks = match guest.is_helped {
            true => game.called(),
            false => guest.marks.iter().copied().collect(),
        };
        let playing_for = game.playing_for();
        let is_one_away = |id: Id| {
            let open = playing_for
                .iter()
                .filter(|&&prize| !game.has_won(id, prize));
            let places = id.places();
            open.map(|&prize| game.prizes()[prize].prize.to_go(&places, marks))
                .min()
                == Some(1)
        };
        let notes = [
            guest.refusal.clone().map(Message::Bad),
            withdrawn.map(|prize| {
                Message::Alert(format!(
                    "The host has taken back your win: {}.",
                    game.prizes()[prize]
                ))
            }),
            (!won.is_empty()).then(|| Message::Good("★ You won! ★".to_owned())),
            guest.was_claimed_for.then(|| {
                Message::Alert("Bingo! was called for you while your phone was away.".to_owned())
            }),
            (!missed.is_empty()).then(|| Message::Alert(format!("You missed {missed}."))),
            game.calls().is_empty().then(|| {
                Message::Plain(
                    "Tap each number as it is called, and Bingo! when you have the prize."
                        .to_owned(),
                )
            }),
        ];
        GuestView {
            name: guest.name.clone(),
            tickets: tickets.iter().map(|id| id.face()).collect(),
            is_one_away: tickets.iter().copied().map(is_one_away).collect(),
            marks,
            missed: NumberSet::from_iter(guest.missed.iter().copied()),
            is_helped: guest.is_helped,
            may_claim: self.may_claim(guest, state),
            notes: notes.into_iter().flatten().collect(),
            won: (!won.is_empty()).then(|| capitalised(won)),
            winnings: (game.is_over() || state.stage().is_a_break())
                .then(|| winnings(state, &Holder::Phone(guest.book)))
                .flatten(),
        }
    }
}

/// `one line (£5)`, with the winner's own share.
fn what_was_won(game: &Game, award: &Award) -> String {
    let share = game.share_of(award).map(|share| share.to_string());
    game.prizes()[award.prize].with(share.as_deref().unwrap_or(game.worth_of(award)))
}

/// `Your wins: one line (£5), full house (£10). In all: £15.`
fn winnings(state: &HallState, holder: &Holder) -> Option<String> {
    let wins = state.wins_of(holder).into_iter();
    let wins = Vec::from_iter(wins.map(|(_, game, award)| what_was_won(game, award)));
    let list = format!("Your wins: {}.", joined(&wins, ", "));
    match wins.len() {
        0 => None,
        1 => Some(list),
        _ => Some(
            match totals(state).iter().find(|total| total.holder == *holder) {
                Some(total) => format!("{list} In all: {}.", total.winnings.written()),
                None => list,
            },
        ),
    }
}

/// The prizes that were given on the same ball as the last one was.
fn last_won(game: &Game) -> impl Iterator<Item = PrizeIndex> {
    let last_call = game.awards().last().map(|award| award.call);
    let is_news = move |&prize: &PrizeIndex| {
        game.awards_of(prize)
            .any(|award| Some(award.call) == last_call)
    };
    game.prizes().indices().filter(is_news)
}

/// `Ann won one line.`
pub(super) fn last_wins(game: &Game) -> Option<String> {
    let wins = last_won(game)
        .map(|prize| format!("{} won {}.", winners(game, prize), game.prizes()[prize]));
    Some(joined(wins, " ")).filter(|wins| !wins.is_empty())
}

/// `Ann and Bob`.
fn winners(game: &Game, prize: PrizeIndex) -> String {
    let is_on_a_phone = |award: &Award| award.ticket.is_some_and(|id| game.is_on_a_phone(id));
    let mut names = Vec::new();
    for award in game.awards_of(prize) {
        let name = match award.name.as_str() {
            "" => "Someone on paper".to_owned(),
            name if !is_on_a_phone(award)
                && game
                    .awards_of(prize)
                    .any(|other| is_on_a_phone(other) && other.name == name) =>
            {
                format!("{name} on paper")
            }
            name => name.to_owned(),
        };
        if !names.contains(&name) {
            names.push(name);
        }
    }
    in_words(names)
}

fn rest(state: &HallState) -> Option<Break> {
    let (heading, words) = match state.stage() {
        Stage::Interval(Some(until)) => {
            ("Interval", format!("Back at {}.", hour_and_minute(until)))
        }
        Stage::Interval(None) => ("Interval", String::new()),
        Stage::Results => ("Thank you", "That was the last game.".to_owned()),
        _ if state.game().is_over() => ("Game over", "Keep this page open.".to_owned()),
        _ => return None,
    };
    let games = state
        .games()
        .into_iter()
        .filter(|&(.., status)| status != Status::Replayed);
    let won = games.flat_map(|(index, game, _)| {
        let prizes = game
            .prizes()
            .indices()
            .filter(|&prize| game.is_awarded(prize));
        prizes.map(move |prize| {
            let place = state.night().map(|_| format!("game {}, ", index + 1));
            let prize_words = format!("{}{}", place.unwrap_or_default(), game.prizes()[prize]);
            (capitalised(prize_words), winners(game, prize))
        })
    });
    Some(Break {
        heading: heading.to_owned(),
        words,
        winners: won.collect(),
        takes_ties: !state.stage().is_a_break(),
    })
}
