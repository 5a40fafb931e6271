//! What `bingo plan` says of a programme: how each game is likely to go, and how long the night is.

use bingo::Seed;

use super::values::progress;
use crate::formats::runs::Runs;
use crate::hall::forecast::{Forecast, forecast};
use crate::hall::in_play::{InPlay, WHOLE_STRIP};
use crate::hall::phones::tickets_per_phone;
use crate::hall::programme::Programme;
use crate::prizes::listed::Listed;
use crate::prizes::odds;
use crate::text::{counted, grouped, joined, percent};

/// The timings from which a night's length is estimated.
const SECONDS_A_CALL: f64 = 6.0;
const MINUTES_A_PRIZE: f64 = 1.0;
const MINUTES_BETWEEN_GAMES: f64 = 2.0;

/// A night on bought tickets is forecast as if this many were sold.
const BOUGHT_TICKETS: u32 = 100;

/// `8 games, books 1-60, series 482113`.
pub fn summary(programme: &Programme) -> String {
    let games = counted(programme.games().len(), "game");
    let Some(books) = programme.books() else {
        return format!("{games}, on bought tickets");
    };
    let size = match books.per_strip() {
        WHOLE_STRIP => String::new(),
        tickets => format!(" with {} a game", counted(tickets, "ticket")),
    };
    format!(
        "{games}, {}{size}, series {}",
        books.strips().named("book"),
        books.series()
    )
}

pub fn forecast_text(programme: &Programme, phones: Option<u32>) -> String {
    let games = programme.games();
    let mut lines = vec![match programme.title() {
        "" => summary(programme),
        title => format!("{title}: {}", summary(programme)),
    }];
    let (mut minutes, mut played) = (0.0, usize::MAX);
    let bar = progress(
        games.len() as u64,
        "games",
        games.len() > 20
            || programme
                .books()
                .is_some_and(|books| books.strips().count() > 5_000),
    );
    for (index, game) in bar.wrap_iter(games.iter().enumerate()) {
        let per_phone = tickets_per_phone(programme.tickets_per_phone(), game.prizes.rules());
        let on_phones = phones.map(|phones| stand_ins(index, phones, per_phone));
        let in_play = match (programme.strips_of(index), on_phones) {
            (None, None) => vec![stand_ins(index, BOUGHT_TICKETS, 1)],
            (books, on_phones) => books.into_iter().chain(on_phones).collect(),
        };
        let forecast = forecast(&game.prizes, &in_play);
        let mut ties = format!("{:.0}%", 100.0 * forecast.last_tied);
        if game.prizes.listed().len() > 1 {
            ties += &format!(
                " for the last prize, {:.0}% for any",
                100.0 * forecast.any_tied
            );
        }
        let prizes = joined(game.prizes.listed().iter().map(Listed::with_worth), ", ");
        let name = if game.name.is_empty() {
            String::new()
        } else {
            format!(" ({})", game.name)
        };
        lines.push(format!(
            "Game {}{name}: about {:.0} calls; a tie {ties}; {} {prizes}",
            index + 1,
            forecast.calls,
            game.prizes.rules()
        ));
        lines.extend(jackpot_line(game.prizes.last(), &forecast));
        played = played.min(forecast.games);
        minutes += forecast.calls * SECONDS_A_CALL / 60.0
            + game.prizes.listed().len() as f64 * MINUTES_A_PRIZE;
        if index + 1 < games.len() {
            minutes += MINUTES_BETWEEN_GAMES + f64::from(game.interval);
            lines.extend((game.interval > 0).then(|| format!("Interval: {} min", game.interval)));
        }
    }
    let minutes = minutes.round() as u32;
    let length = match (minutes / 60, minutes % 60) {
        (0, minutes) => format!("{minutes} min"),
        (hours, minutes) => format!("{hours} h {minutes:02} min"),
    };
    lines.push(format!("The night: {length}, at {SECONDS_A_CALL} s a call, {MINUTES_A_PRIZE} min a prize and {MINUTES_BETWEEN_GAMES} min between games."));
    let tickets = match (
        programme.books(),
        phones.map(|phones| counted(phones, "phone")),
    ) {
        (Some(_), None) => "on its own tickets".to_owned(),
        (Some(_), Some(phones)) => format!("on its own tickets and {phones}"),
        (None, Some(phones)) => format!("on {phones}"),
        (None, None) => format!("as if {BOUGHT_TICKETS} tickets were sold"),
    };
    lines.push(format!(
        "Each game was simulated at least {} {tickets}.",
        counted(played, "time")
    ));
    if phones.is_some() || programme.tickets_per_phone().is_some() {
        lines.extend(unequal_chances(programme));
    }
    lines.join("\n") + "\n"
}

/// Says so if a book has more tickets than a phone in any game, or fewer.
fn unequal_chances(programme: &Programme) -> Option<String> {
    let per_book = programme.books()?.per_strip();
    let games = programme.games().iter();
    let mut per_phone =
        games.map(|game| tickets_per_phone(programme.tickets_per_phone(), game.prizes.rules()));
    let per_phone = per_phone.find(|&per_phone| per_phone != per_book)?;
    Some(format!(
        "A book has {} and a phone {per_phone}, so their chances are unequal. To even them, put tickets_per_phone = {per_book}.",
        counted(per_book, "ticket")
    ))
}

/// Tickets of our own, to stand in for bought ones or for phones. No book is likely to be of their series.
fn stand_ins(game: usize, strips: u32, per_strip: u8) -> InPlay {
    let series = Seed::new(game as u64).expect("a night has few games");
    InPlay::new(series, Runs::counting(1, strips))
        .and_then(|strips| strips.with_per_strip(per_strip))
        .expect("they are few enough")
}

/// The chance that the `last` prize goes for its jackpot, if it has one.
fn jackpot_line(last: &Listed, forecast: &Forecast) -> Option<String> {
    let within = last.jackpot.as_ref()?.within;
    let goes = match forecast.jackpot_won {
        0.0 => format!("it went in none of {}", counted(forecast.games, "game")),
        1.0 => format!("it went in all of {}", counted(forecast.games, "game")),
        share => format!("it goes in about {} of games", percent(share)),
    };
    let one_in = 1.0 / odds::by_call(&last.prize)[within - 1].by_then;
    let one_in = if one_in < 100.0 {
        format!("{one_in:.1}")
    } else {
        grouped(format!("{one_in:.0}"))
    };
    Some(format!(
        "Jackpot: {goes}; one ticket's chance within {within} calls is 1 in {one_in}"
    ))
}
