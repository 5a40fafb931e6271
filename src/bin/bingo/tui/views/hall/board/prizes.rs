//! The foot of both boards: what is being played for, and who has won.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::scene::Scene;
use crate::hall::game::{Game, JackpotState};
use crate::prizes::list::PrizeIndex;
use crate::text::{capitalised, clipped, counted, joined};
use crate::tickets::HallRules;
use crate::tui::widgets::headline::Headline;
use crate::tui::widgets::pictures;
use crate::tui::widgets::text::{Centred, wrapped};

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

/// `One line: Ann`, `One line, shared by 2, £5 each: Ann, book 5`, or `One line won` if nobody is named.
fn won_by(scene: Scene, prize: PrizeIndex) -> String {
    let game = scene.game();
    let title = capitalised(&game.prizes()[prize]);
    let sharing = game
        .awards_of(prize)
        .next()
        .and_then(|award| game.describe_sharing(award));
    let winners = joined(
        game.awards_of(prize)
            .filter_map(|award| scene.winner(award)),
        ", ",
    );
    match (sharing, winners.is_empty()) {
        (None, true) => format!("{title} won"),
        (None, false) => format!("{title}: {winners}"),
        (Some(sharing), true) => format!("{title}, {sharing}"),
        (Some(sharing), false) => format!("{title}, {sharing}: {winners}"),
    }
}

/// A prize's entry among the columns that list them all.
fn entry(scene: Scene, prize: PrizeIndex) -> (String, Style) {
    let (game, theme) = (scene.game(), scene.theme);
    let title = capitalised(&game.prizes()[prize]);
    let winner = game
        .awards_of(prize)
        .next()
        .map(|award| scene.short_winner(award));
    match (game.prize_shared_by(prize), winner) {
        (Some(count), _) => (format!("{title}: shared by {count}"), theme.good),
        (None, Some(Some(winner))) => (format!("{title}: {winner}"), theme.good),
        (None, Some(None)) => (won_by(scene, prize), theme.good),
        (None, None) if game.playing_for().contains(&prize) => {
            (capitalised(with_worth_now(game, prize)), theme.accent)
        }
        (None, None) => (capitalised(with_worth_now(game, prize)), Style::new()),
    }
}

/// The columns that list every prize, when there are too many for one line.
#[derive(Clone, Copy)]
struct Columns {
    across: u16,
    rows: u16,
    width: u16,
}

impl Columns {
    fn fit(game: &Game, room: Size) -> Option<Self> {
        const NARROWEST: u16 = 26;
        let (count, across) = (
            game.prizes().listed().len() as u16,
            (room.width / NARROWEST).clamp(1, 3),
        );
        let (rows, width) = (count.div_ceil(across), room.width / across);
        (count >= 4 && rows <= room.height).then_some(Self {
            across,
            rows,
            width,
        })
    }

    fn tell_all_of(self, scene: Scene, prize: PrizeIndex) -> bool {
        scene.game().prize_shared_by(prize).is_none()
            && entry(scene, prize).0.width() < self.width.into()
    }

    fn render(self, scene: Scene, area: Rect, buf: &mut Buffer) {
        let Self { across, width, .. } = self;
        for (index, prize) in (0..).zip(scene.game().prizes().indices()) {
            let (text, style) = entry(scene, prize);
            let place = Rect::new(
                area.x + index % across * width,
                area.y + index / across,
                width,
                1,
            );
            Line::styled(clipped(&text, usize::from(width).saturating_sub(1)), style)
                .centered()
                .render(place, buf);
        }
    }
}

/// The winners that any `columns` do not tell in full, in so much `room`. The newest come first, so
/// that they are the last to be cut off.
fn winners(scene: Scene, columns: Option<Columns>, room: Size) -> Vec<Line<'static>> {
    let game = scene.game();
    let mut prizes = Vec::from_iter(game.prizes().indices().filter(|&prize| {
        game.is_awarded(prize) && !columns.is_some_and(|columns| columns.tell_all_of(scene, prize))
    }));
    prizes.sort_by_key(|&prize| game.awards().iter().rposition(|award| award.prize == prize));
    let text = joined(
        prizes.into_iter().rev().map(|prize| won_by(scene, prize)),
        " · ",
    );
    if text.is_empty() || room.height == 0 {
        return Vec::new();
    }
    let mut lines = wrapped(&text, room.width, scene.theme.good);
    if lines.len() > room.height.into() {
        let rest = joined(lines.split_off(usize::from(room.height) - 1), " ");
        lines.push(Line::styled(
            clipped(&rest, room.width.into()),
            scene.theme.good,
        ));
    }
    lines
}

/// Draws the winners so far, a headline and the prizes left along the foot of the `page`. Gives
/// the room that is left above them.
pub fn render_prizes(scene: Scene, page: Rect, buf: &mut Buffer) -> Rect {
    use Constraint::{Fill, Length};
    /// The rows that the smallest board needs, with its last calls.
    const BOARD: u16 = 13;
    let usual = match page.height {
        0..19 => 2,
        19..38 => 5,
        height => 2 + height / 9,
    };
    let spare = page.height.saturating_sub(usual + BOARD);
    // A jackpot keeps its rows once it has gone, so that the board does not move.
    let jackpot_rows = match scene.game().jackpot() {
        Some(_) if spare >= 3 => (page.height / 10).clamp(3, spare),
        _ => 0,
    };
    // A blank row keeps it apart from the large letters above it.
    let gap = u16::from((1..spare).contains(&jackpot_rows));
    let spare = spare - jackpot_rows - gap;

    // Without columns, the usual rows have one for the winners and one for the prizes left.
    let columns = Columns::fit(scene.game(), Size::new(page.width, usual));
    let one_row = u16::from(columns.is_none());
    let winners = winners(
        scene,
        columns,
        Size::new(page.width, one_row + spare.min(4)),
    );
    let rows = columns.map_or(0, |columns| columns.rows);
    let [above, _, jackpot, list, won, headline, to_win] = page.layout(&Layout::vertical([
        Fill(1),
        Length(gap),
        Length(jackpot_rows),
        Length(rows),
        Length(one_row.max(winners.len() as u16)),
        Length(usual - rows - 2 * one_row),
        Length(one_row),
    ]));
    render_jackpot(scene, jackpot, buf);
    match columns {
        Some(columns) => columns.render(scene, list, buf),
        None => render_prizes_left(scene, to_win, buf),
    }
    Text::from(winners).centered().render(won, buf);
    render_headline(scene, headline, buf);
    above
}

/// Draws the jackpot's amount and its countdown, in the fullest words that can be large.
fn render_jackpot(scene: Scene, area: Rect, buf: &mut Buffer) {
    let (worth, theme) = (&scene.game().prizes().last().worth, scene.theme);
    let (news, brief, style) = match scene.game().jackpot() {
        None => return,
        Some(JackpotState::Gone) => {
            return Headline::new("Jackpot gone", theme.faint).render(area, buf);
        }
        Some(JackpotState::Won) => ("won!".into(), "won!".into(), theme.good),
        Some(JackpotState::CallsLeft(0)) => ("on this ball".into(), "now".into(), theme.warning),
        Some(JackpotState::CallsLeft(left)) => (
            format!("{} left", counted(left, "call")),
            format!("{left} left"),
            theme.warning,
        ),
    };
    let amount = if worth.is_empty() { "Jackpot" } else { worth };
    let wordings = [
        format!("{}: {news}", format!("Jackpot {worth}").trim_end()),
        format!("{amount}: {news}"),
        format!("{amount}: {brief}"),
        format!("Jackpot: {brief}"),
        brief,
    ];
    let large = wordings
        .iter()
        .find(|words| Headline::fits(words, area.as_size()));
    Headline::new(large.unwrap_or(&wordings[0]), style).render(area, buf);
}

fn render_prizes_left(scene: Scene, area: Rect, buf: &mut Buffer) {
    let (game, width) = (scene.game(), usize::from(area.width));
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
    let now = Span::styled(clipped(&playing_for(game), width), scene.theme.accent);
    let then = clipped(&then, width.saturating_sub(now.width()));
    Line::from(vec![now, then.into()])
        .centered()
        .render(area, buf);
}

fn render_headline(scene: Scene, area: Rect, buf: &mut Buffer) {
    let (game, theme) = (scene.game(), scene.theme);
    if let Some(words) = scene.game().correction() {
        return Headline::new(&format!("Correction: {words}"), theme.bad)
            .or_just(&words)
            .render(area, buf);
    }
    let open = game.playing_for();
    if let Some(award) = game
        .awards()
        .last()
        .filter(|_| game.may_be_shared() || open.is_empty())
    {
        let who = match (game.describe_sharing(award), scene.short_winner(award)) {
            (Some(sharing), _) => format!(" {sharing}"),
            (None, Some(winner)) => format!(" - {winner}"),
            (None, None) => " won".to_owned(),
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
