//! The foot of both boards: what is being played for, and who has won.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::scene::Scene;
use crate::hall::game::Game;
use crate::prizes::list::PrizeIndex;
use crate::text::{capitalised, clipped, joined};
use crate::tickets::HallRules;
use crate::tui::widgets::headline::Headline;
use crate::tui::widgets::pictures;
use crate::tui::widgets::text::Centred;

/// `Playing for one line (£10)`.
pub fn playing_for(game: &Game) -> String {
    match &game.playing_for()[..] {
        [] => "All the prizes are won".to_owned(),
        prizes if prizes.len() > 2 => format!(
            "Playing for {} prizes: {}",
            prizes.len(),
            listed(game, prizes)
        ),
        prizes => format!("Playing for {}", listed(game, prizes)),
    }
}

fn listed(game: &Game, prizes: &[PrizeIndex]) -> String {
    joined(
        prizes.iter().map(|&prize| with_worth_now(game, prize)),
        ", ",
    )
}

/// The prize, with what it is worth to a ticket that completes it on the ball that shows.
fn with_worth_now(game: &Game, prize: PrizeIndex) -> String {
    let listed = &game.prizes()[prize];
    listed.with(listed.worth_at(game.calls().len()))
}

/// `One line: Ann`, or `One line, shared by 2: Ann, book 5`.
fn won_by(scene: Scene, prize: PrizeIndex) -> String {
    let game = scene.game();
    let shared = game
        .awards_of(prize)
        .next()
        .and_then(|award| game.describe_sharing(award))
        .map(|sharing| format!(", {sharing}"))
        .unwrap_or_default();
    let winners = joined(game.awards_of(prize).map(|award| scene.winner(award)), ", ");
    format!("{}{shared}: {winners}", capitalised(&game.prizes()[prize]))
}

/// Lists every prize in columns along the top of the `area`, if there are too many for one line
/// and it has the rows. Gives the room that is left.
fn render_prize_list(scene: Scene, area: Rect, buf: &mut Buffer) -> Option<Rect> {
    const COLUMN: u16 = 26;
    let (game, theme) = (scene.game(), scene.theme);
    let (count, across) = (
        game.prizes().listed().len() as u16,
        (area.width / COLUMN).clamp(1, 3),
    );
    let (rows, width) = (count.div_ceil(across), area.width / across);
    if count < 4 || rows > area.height {
        return None;
    }
    for (index, prize) in (0..).zip(game.prizes().indices()) {
        let title = capitalised(&game.prizes()[prize]);
        let (text, style) = match (game.prize_shared_by(prize), game.awards_of(prize).next()) {
            (Some(count), _) => (format!("{title}: shared by {count}"), theme.good),
            (None, Some(award)) if !award.name.is_empty() => {
                (format!("{title}: {}", award.name), theme.good)
            }
            (None, Some(_)) => (won_by(scene, prize), theme.good),
            (None, None) if game.playing_for().contains(&prize) => {
                (capitalised(with_worth_now(game, prize)), theme.accent)
            }
            (None, None) => (capitalised(with_worth_now(game, prize)), Style::new()),
        };
        let place = Rect::new(
            area.x + index % across * width,
            area.y + index / across,
            width,
            1,
        );
        Line::styled(clipped(&text, usize::from(width) - 1), style)
            .centered()
            .render(place, buf);
    }
    Some(Rect {
        y: area.y + rows,
        height: area.height - rows,
        ..area
    })
}

/// How many rows the prizes take on a page this high.
pub const fn prizes_height(page: u16) -> u16 {
    match page {
        0..19 => 2,
        19..38 => 5,
        _ => 2 + page / 9,
    }
}

/// Draws three things: the winners so far, a headline for the prize or its winner, and the prizes left.
pub fn render_prizes(scene: Scene, area: Rect, buf: &mut Buffer) {
    use Constraint::{Fill, Length};
    let (game, theme, width) = (scene.game(), scene.theme, usize::from(area.width));
    if let Some(rest) = render_prize_list(scene, area, buf) {
        return render_headline(scene, rest, buf);
    }
    let [won, headline, to_win] = area.layout(&Layout::vertical([Length(1), Fill(1), Length(1)]));

    // The newest winner comes first, so that it is not the one cut off.
    let mut prizes = Vec::from_iter(
        game.prizes()
            .indices()
            .filter(|&prize| game.is_awarded(prize)),
    );
    prizes.sort_by_key(|&prize| game.awards().iter().rposition(|award| award.prize == prize));
    let winners = prizes.into_iter().rev().map(|prize| won_by(scene, prize));
    Line::styled(clipped(&joined(winners, " · "), width), theme.good)
        .centered()
        .render(won, buf);
    render_headline(scene, headline, buf);

    let open = game.playing_for();
    let later: Vec<PrizeIndex> = game
        .prizes()
        .indices()
        .filter(|prize| !game.is_awarded(*prize) && !open.contains(prize))
        .collect();
    let then = if later.is_empty() {
        String::new()
    } else {
        format!(", then {}", listed(game, &later))
    };
    let now = Span::styled(clipped(&playing_for(game), width), theme.accent);
    let then = clipped(&then, width.saturating_sub(now.width()));
    Line::from(vec![now, then.into()])
        .centered()
        .render(to_win, buf);
}

fn render_headline(scene: Scene, area: Rect, buf: &mut Buffer) {
    let (game, theme) = (scene.game(), scene.theme);
    let open = game.playing_for();
    if let Some(award) = game
        .awards()
        .last()
        .filter(|_| game.may_be_shared() || open.is_empty())
    {
        let who = match (game.shared_by(award).unwrap_or(1), award.name.as_str()) {
            (1, "") if award.ticket.is_some() => format!(" - {}", scene.winner(award)),
            (1, "") => " won".to_owned(),
            (1, name) => format!(" - {name}"),
            (winners, _) => format!(" shared by {winners}"),
        };
        let prize = capitalised(&game.prizes()[award.prize]);
        return Headline::new(&format!("{prize}{who}"), theme.good)
            .or_just(&format!("{prize} won"))
            .render(area, buf);
    }
    // The headline moves to another open prize with each ball, and cycles through its ways to win too.
    let turn = game.calls().len();
    let Some(listed) = turn
        .checked_rem(open.len())
        .map(|index| &game.prizes()[open[index]])
    else {
        return;
    };
    let has_picture = game.rules() == HallRules::Ninety && area.height >= 3;
    let [words, picture] = area.layout(&Layout::horizontal([
        Constraint::Fill(1),
        Constraint::Length(if has_picture { 12 } else { 0 }),
    ]));
    // Without a dash, "kite a hamper" would read as one phrase.
    let worth = listed.worth_at(turn);
    let is_words = worth.starts_with(char::is_alphabetic);
    let between = if is_words { " - " } else { " " };
    let headline = capitalised(format!("{listed}{between}{worth}"));
    Headline::new(&headline, theme.accent)
        .or_just(&listed.to_string())
        .render(words, buf);
    let targets = listed.prize.targets();
    let rows = pictures::small(targets[turn / open.len() % targets.len()], game.rules());
    Centred::new(Text::from_iter(rows).style(theme.accent.not_bold())).render(picture, buf);
}
