//! The hall on file systems that are not here, through stand-ins for their odd ways.

use std::process::Command;

use crate::pty::Pty;
use crate::{BINGO, User};

/// Opens the program on the stand-in for `system`. The C compiler is the one that Rust links with.
fn open_on(system: &str, user: &User, line: &str) -> Pty {
    let library = user.path("stand-in.so");
    if !library.exists() {
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/program/other_systems.c");
        let mut cc = Command::new("cc");
        cc.args(["-shared", "-fPIC", "-D", system, source, "-ldl", "-o"]);
        assert!(cc.arg(&library).status().unwrap().success());
    }
    let mut command = user.command(BINGO, &Vec::from_iter(line.split(' ')));
    command.env("LD_PRELOAD", library);
    Pty::spawn(command)
}

fn calls_three_balls(system: &str, user: &User) -> Pty {
    let mut hall = open_on(system, user, "hall --save game.jsonl");
    hall.sees("0 of 90").types("4\r26\r36\r").sees("3 of 90");
    assert!(!hall.screen().contents().contains("NOT SAVED"));
    hall
}

#[test]
fn every_ball_is_saved_where_a_first_write_changes_the_inode() {
    let user = User::new();
    let _hall = calls_three_balls("FAT_ON_A_MAC", &user);
    let report = user.run("hall --save game.jsonl --report").ok();
    assert!(report.starts_with("Calls: 4 26 36\n"), "{report}");
}

#[test]
fn the_room_and_the_report_can_read_where_locks_are_mandatory() {
    let user = User::new();
    let _hall = calls_three_balls("SMB", &user);
    open_on("SMB", &user, "hall --save game.jsonl --report").sees("Calls: 4 26 36");
    open_on("SMB", &user, "hall --save game.jsonl --watch").sees("3 of 90");
    open_on("SMB", &user, "hall --save game.jsonl").sees("in use by another");
}
