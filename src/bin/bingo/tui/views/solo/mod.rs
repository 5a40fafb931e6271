//! Playing one strip alone, against a room. The home screen and the strip browser open it.

mod cursor;
mod screen;

use std::time::Instant;

use bingo::{Batch, Luck};
use crossterm::event::KeyCode::{Char, Down, Enter, Esc, Left, Right, Up};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use self::cursor::Cursor;
use self::screen::{SoloScreen, sheet_layout};
use crate::pace::Pace;
use crate::solo::Solo;
use crate::text::grouped;
use crate::tickets::HallRules;
use crate::timer::Timer;
use crate::tui::context::Context;
use crate::tui::dialog::{self, Dialog, DialogAction};
use crate::tui::keys::Keymap;
use crate::tui::request::{Request, ViewName};
use crate::tui::spots::{Spot, Spots};
use crate::tui::view::View;
use crate::tui::widgets::flourish::Flourish;

pub struct SoloView {
    batch: Batch,
    solo: Solo,
    luck: Luck,
    timer: Timer,
    cursor: Cursor,
    /// The number that the player has just tried to mark, though it has not been called.
    slip: Option<u8>,
    flourish: Flourish,
    /// Where Esc leads.
    back: ViewName,
    /// Whether to give this game up for one on another strip.
    question: Option<Dialog<(Batch, HallRules)>>,
}

#[derive(Clone)]
pub enum Action {
    Draw,
    /// Start another game, marked by hand or not.
    Restart {
        is_by_hand: bool,
    },
    Run,
    Pause,
    Faster,
    Slower,
    /// Move the cursor this many rows down and columns right.
    Move([isize; 2]),
    Mark(Cursor),
    Leave,
    Answer(DialogAction),
}

impl View for SoloView {
    type Action = Action;

    #[rustfmt::skip]
    fn keymap(&self, _: &Context) -> Keymap<Action> {
        if let Some(question) = &self.question {
            return question.keymap().map(Action::Answer);
        }
        let (game, is_by_hand) = (self.solo.game(), self.solo.is_by_hand());
        let keys = match (game.is_over(), is_by_hand) {
            (true, _) => Keymap::new().key("r", Action::Restart { is_by_hand }, "play again", "play again on this strip"),
            (false, false) => self.watching_keys(),
            (false, true) => self.marking_keys(),
        };
        let (hint, help) = if is_by_hand {
            ("mark for me", "have the tickets marked for you")
        } else {
            ("mark by hand", "mark the tickets yourself, with the balls on a timer")
        };
        keys.when(!game.is_under_way(), |keys| keys.key("m", Action::Restart { is_by_hand: !is_by_hand }, hint, help))
            .keys("Esc", [(Esc, Action::Leave)], "back", "go back; the game is kept")
    }

    fn update(&mut self, action: Action, cx: &Context) -> Option<Request> {
        let awards_before = self.solo.game().awards().len();
        self.slip = None;
        match action {
            Action::Draw => self.draw(cx),
            Action::Restart { is_by_hand } => {
                if is_by_hand != self.solo.is_by_hand() {
                    self.timer = caller(is_by_hand);
                }
                self.solo = Solo::new(
                    self.batch,
                    self.solo.game().rules(),
                    is_by_hand,
                    &mut self.luck,
                );
                self.flourish = Flourish::None;
            }
            Action::Run => {
                self.timer.run(cx.now);
                if !self.solo.game().has_begun() || !self.solo.is_by_hand() {
                    self.draw(cx);
                }
            }
            Action::Pause => self.timer.pause(),
            Action::Faster => self.timer.faster(),
            Action::Slower => self.timer.slower(),
            Action::Move(step) => {
                let abreast = sheet_layout(self.solo.game().rules(), cx.size).abreast;
                self.cursor = self.cursor.moved(step, self.solo.strip(), abreast.into());
            }
            Action::Mark(cell) => {
                let number = cell.number(self.solo.strip())?;
                self.cursor = cell;
                self.slip = (!self.solo.mark(number)).then_some(number);
            }
            Action::Answer(action) => {
                let (batch, rules) = dialog::answer(&mut self.question, action)?;
                self.move_to(batch, rules);
            }
            Action::Leave => {
                self.timer.pause();
                return Some(Request::Show(self.back));
            }
        }
        let game = self.solo.game();
        if game
            .awards()
            .iter()
            .skip(awards_before)
            .any(|award| self.solo.is_yours(award))
        {
            self.flourish = Flourish::Confetti(cx.now);
        }
        // Someone who only watches would miss a prize if the balls went on.
        if game.is_over() || !self.solo.is_by_hand() && game.awards().len() > awards_before {
            self.timer.pause();
        }
        None
    }

    fn render(&self, top: Rect, body: Rect, buf: &mut Buffer, cx: &Context) -> Spots {
        let Self {
            solo,
            timer,
            cursor,
            slip,
            flourish,
            ..
        } = self;
        let spots = SoloScreen {
            solo,
            timer,
            cursor: *cursor,
            slip: *slip,
            flourish: *flourish,
            cx,
        }
        .render(top, body, buf);
        self.question
            .as_ref()
            .map_or(spots, |question| question.render(body, buf, &cx.theme))
    }

    fn open(&mut self, request: Request, cx: &Context) {
        self.back = cx.came_from;
        let Request::PlaySolo(batch, rules) = request else {
            return;
        };
        let game = self.solo.game();
        if !game.is_under_way() {
            self.move_to(batch, rules);
        } else if (self.batch, game.rules()) != (batch, rules) {
            let question = format!(
                "Your game on strip {} is under way. Give it up, and play strip {}? No carries on with it.",
                grouped(self.batch.start()),
                grouped(batch.start())
            );
            self.question = Some(Dialog::question("Give it up?", question, (batch, rules)));
        }
    }

    fn next_tick(&self, cx: &Context) -> Option<Instant> {
        let frame = self.flourish.next_frame(cx.now, &cx.theme);
        frame.into_iter().chain(self.timer.next_tick(cx.now)).min()
    }

    fn tick(&mut self, cx: &Context) -> bool {
        if self.timer.is_due(cx.now) {
            self.timer.run(cx.now);
            self.update(Action::Draw, cx);
        }
        true
    }

    fn unsaved(&self) -> Option<&'static str> {
        self.solo.game().is_under_way().then_some("Your solo game")
    }

    fn pause(&mut self, _: &Context) {
        self.timer.pause();
    }
}

impl SoloView {
    /// The view has a game ready on the first strip of a series chosen at random.
    pub fn new(mut luck: Luck) -> Self {
        let batch = Batch::new(luck.short_seed(), 1, 1).expect("every series has a first strip");
        Self::on(batch, HallRules::default(), luck)
    }

    /// A game on the first strip of the `batch`.
    fn on(batch: Batch, rules: HallRules, mut luck: Luck) -> Self {
        let solo = Solo::new(batch, rules, false, &mut luck);
        Self {
            batch,
            cursor: Cursor::first(solo.strip()),
            solo,
            luck,
            timer: caller(false),
            slip: None,
            flourish: Flourish::None,
            question: None,
            back: ViewName::Home,
        }
    }

    fn move_to(&mut self, batch: Batch, rules: HallRules) {
        *self = Self {
            back: self.back,
            ..Self::on(batch, rules, self.luck.fork())
        };
    }

    #[rustfmt::skip]
    fn watching_keys(&self) -> Keymap<Action> {
        let (action, hint) = match (self.timer.is_running(), self.solo.game().has_begun()) {
            (true, _) => (Action::Pause, "pause"),
            (false, true) => (Action::Run, "go on"),
            (false, false) => (Action::Run, "start"),
        };
        let paces = [(Char('+'), Action::Faster), (Char('='), Action::Faster), (Char('-'), Action::Slower)];
        let keys = [Char(' '), Enter, Char('p')];
        Keymap::new()
            .keys("Space", keys.map(|key| (key, action.clone())), hint, "start or pause the balls, which stop by themselves at each prize")
            .key("d", Action::Draw, "one ball", "draw the next ball now")
            .keys("+ -", paces, "pace", "call the balls faster or slower")
            .guard(keys)
    }

    #[rustfmt::skip]
    fn marking_keys(&self) -> Keymap<Action> {
        use Action::{Faster, Mark, Move, Pause, Run, Slower};
        let moves = [(Left, Move([0, -1])), (Up, Move([-1, 0])), (Down, Move([1, 0])), (Right, Move([0, 1]))];
        let paces = [(Char('+'), Faster), (Char('='), Faster), (Char('-'), Slower)];
        let keys = if self.timer.is_running() {
            // A card's top row on the screen holds its letters.
            let letters = usize::from(self.solo.game().rules() == HallRules::SeventyFive);
            Keymap::new()
                .keys("Space", [Char(' '), Enter].map(|key| (key, Mark(self.cursor))), "mark", "mark the number at the cursor; a click marks any")
                .key("p", Pause, "pause", "pause, or go on")
                .on_click(move |spot| match spot {
                    Spot::Cell { card, row, column } => Some(Mark(Cursor { ticket: card, row: row.checked_sub(letters)?, column })),
                    _ => None,
                })
        } else {
            let hint = if self.solo.game().has_begun() { "go on" } else { "start" };
            Keymap::new().keys("Space", [Char(' '), Enter, Char('p')].map(|key| (key, Run)), hint, "start the balls; then Space or a click marks, and p pauses")
        };
        keys.keys("←↑↓→", moves, "move", "move the cursor, as do h j k l")
            .with_hjkl()
            .keys("+ -", paces, "pace", "call the balls faster or slower")
            .guard([Char('p')])
    }

    fn draw(&mut self, cx: &Context) {
        self.solo.draw();
        // A quick player's next ball must not cut the confetti short.
        if self.flourish.next_frame(cx.now, &cx.theme).is_none() {
            self.flourish = Flourish::Sparks(cx.now);
        }
    }
}

/// Marking by hand takes longer than watching.
fn caller(is_by_hand: bool) -> Timer {
    if is_by_hand {
        Timer::new(Some(Pace::new(5_000)))
    } else {
        Timer::for_watching()
    }
}
