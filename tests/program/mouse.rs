//! The mouse, in a real pseudo-terminal.

use vt100::MouseProtocolMode;

use super::pty::Pty;
use super::*;

/// What a terminal sends when `button` goes down and up at a column and row, counted from 0.
fn report(button: u8, (column, row): (usize, usize)) -> String {
    format!(
        "\x1b[<{button};{0};{1}M\x1b[<{button};{0};{1}m",
        column + 1,
        row + 1
    )
}

fn click(pty: &mut Pty, text: &str) {
    let screen = pty.sees(text).screen().contents();
    let (row, before) = screen[..screen.rfind(text).unwrap()]
        .split('\n')
        .enumerate()
        .last()
        .unwrap();
    pty.send(&report(0, (before.chars().count(), row)));
}

fn is_captured(pty: &Pty) -> bool {
    pty.screen().mouse_protocol_mode() != MouseProtocolMode::None
}

#[test]
fn clicks_and_the_wheel_work_and_the_mouse_is_handed_back() {
    let user = User::new();
    let mut pty = user.open("");
    let mode = pty.sees("q quit").screen().mouse_protocol_mode();
    assert_eq!(mode, MouseProtocolMode::PressRelease);
    click(&mut pty, "Strips");
    pty.sees("strip 1 of")
        .send("\x1b[<65;10;10M")
        .sees("strip 2 of");
    click(&mut pty, "q quit");
    assert!(pty.end().success() && pty.is_restored());
}

#[test]
fn moving_dragging_and_clicking_on_nothing_draw_no_frame() {
    let user = User::new();
    let mut pty = user.open("hall --seed 7 --no-animation");
    // One code hides the cursor at the start, and the first frame ends with another.
    let before = pty.wait_for_frame(2).frames();
    for column in 0..80 {
        let place = (column, column % 23);
        pty.send(&[35, 32, 2, 0].map(|button| report(button, place)).concat());
        // A key that does nothing has a frame of its own, which shows that the mouse has been read.
        pty.types("\x7f");
    }
    pty.types("\t").sees("No strips").sees("0 of 90");
    assert_eq!(pty.frames(), before + 81);
}

#[test]
fn a_flag_or_a_variable_leaves_the_mouse_to_the_terminal() {
    let user = User::new();
    let mut by_variable = user.command(BINGO, &[]);
    by_variable.env("BINGO_NO_MOUSE", "1");
    for mut pty in [user.open("--no-mouse"), Pty::spawn(by_variable)] {
        pty.sees("q quit").send("?").sees("Ctrl-C quits");
        assert!(!is_captured(&pty) && !pty.screen().contents().contains("Mouse"));
    }
}
