//! How far the game has got, as every page of the hall tells it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::hall::game::Game;
use crate::hall::nicknames::nickname;
use crate::prizes::list::PrizeIndex;
use crate::text::{capitalised, centred, joined};
use crate::tickets::HallRules;
use crate::tui::theme::Theme;
use crate::tui::widgets::text::middle;
use crate::tui::widgets::tile::Tile;

/// `22 · Two little ducks`, or `B 7`.
pub fn caption(game: &Game, shows_nicknames: bool) -> String {
    match (game.calls().last(), game.rules()) {
        (None, _) => "Eyes down!".to_owned(),
        (Some(&ball), HallRules::SeventyFive) => game.rules().call(ball),
        (Some(&ball), _) if shows_nicknames => format!("{ball} · {}", nickname(ball)),
        (Some(ball), _) => format!("Ball {ball}"),
    }
}

pub fn count(game: &Game) -> String {
    format!("{} of {}", game.calls().len(), game.rules().last_ball())
}

pub fn playing_for(game: &Game) -> String {
    match &game.playing_for()[..] {
        [] => "All the prizes are won".to_owned(),
        prizes if prizes.len() > 2 => format!("Playing for {} prizes", prizes.len()),
        prizes => format!(
            "Playing for {}",
            joined(prizes.iter().map(|&prize| &game.prizes()[prize]), " and ")
        ),
    }
}

/// Newest first, and in blocks where there is room.
pub fn render_last_calls(game: &Game, area: Rect, buf: &mut Buffer, theme: &Theme) {
    const LABEL: &str = "Last calls ";
    let calls = game.calls().iter().rev();
    let row = Rect {
        y: area.y + area.height / 2,
        height: 1,
        ..area
    };
    let room = area.width.saturating_sub(LABEL.len() as u16 + 1);
    let mut line = Line::from(format!(" {LABEL}"));
    if area.height < 5 {
        line.push_span(Span::styled(
            joined(
                calls
                    .take(usize::from(room / 4))
                    .map(|ball| format!("{ball:>3}")),
                " ",
            ),
            theme.strong,
        ));
    } else {
        for (index, ball) in (0..room / 11).zip(calls) {
            let tile = Rect::new(area.right() - room + index * 11, area.y + 1, 9, 4);
            Tile::new(
                ball,
                if index == 0 {
                    theme.accent
                } else {
                    Style::new()
                },
            )
            .render(tile, buf);
        }
    }
    line.render(row, buf);
}

/// What is being played for, and under that each prize with its winner.
pub fn render_prizes(game: &Game, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let [_, headline, chips] = area.layout(&Layout::vertical([1, 1, 2]));
    Line::styled(playing_for(game), theme.accent)
        .centered()
        .render(headline, buf);

    let prizes: Vec<PrizeIndex> = game.prizes().indices().collect();
    let longest = prizes
        .iter()
        .map(|&prize| Span::raw(game.prizes()[prize].to_string()).width())
        .max();
    let width = (area.width / prizes.len() as u16)
        .min(20)
        .max(longest.unwrap_or(0).clamp(12, 25) as u16 + 1);
    if prizes.len() > usize::from(area.width / width) {
        return render_prizes_left(game, width, chips, buf, theme);
    }
    let columns =
        Layout::horizontal(prizes.iter().map(|_| Constraint::Length(width))).flex(Flex::Center);
    for (&prize, &column) in prizes.iter().zip(columns.split(chips).iter()) {
        let (style, status) = status(game, prize, theme);
        let name = Span::styled(
            centred(&capitalised(&game.prizes()[prize]), usize::from(width) - 1),
            style,
        );
        Text::from(vec![Line::from(name), Line::from(status).centered()])
            .render(middle(column, Size::new(width - 1, 2)), buf);
    }
}

/// With too many prizes for one row, the winners make way, and those still to win fill the `area`.
fn render_prizes_left(game: &Game, width: u16, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let chip = |text: &str, style| Span::styled(centred(text, usize::from(width) - 1), style);
    // Filled chips in two rows would run together.
    let open = game.playing_for();
    let style = |prize| {
        if open.contains(&prize) {
            theme.strong
        } else {
            theme.faint
        }
    };
    let to_win = game
        .prizes()
        .indices()
        .filter(|&prize| !game.is_awarded(prize));
    let mut chips: Vec<Span> = to_win
        .map(|prize| chip(&capitalised(&game.prizes()[prize]), style(prize)))
        .collect();
    let across = usize::from(area.width / width).max(1);
    let room = across * usize::from(area.height).max(1);
    if chips.len() > room {
        let hidden = chips.split_off(room - 1).len();
        chips.push(chip(&format!("and {hidden} more"), Style::new()));
    }
    let line = |row: &[Span<'static>]| {
        Line::from_iter(row.iter().flat_map(|chip| [chip.clone(), Span::raw(" ")]))
    };
    Text::from_iter(chips.chunks(across).map(line))
        .centered()
        .render(area, buf);
}

fn status(game: &Game, prize: PrizeIndex, theme: &Theme) -> (Style, String) {
    let winners: Vec<_> = game.awards_of(prize).map(|award| award.ticket).collect();
    match winners[..] {
        [] if game.playing_for().contains(&prize) => (theme.marked.bold(), String::new()),
        [] => (theme.faint, String::new()),
        [Some(id)] if id.short().len() <= 8 => (theme.good, format!("won {}", id.short())),
        [_] => (theme.good, "won".to_owned()),
        _ => (theme.good, format!("won by {}", winners.len())),
    }
}
