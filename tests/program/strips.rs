use std::fs;

use bingo::{Batch, Seed};
use serde_json::{Value, json};

use crate::User;

pub type Tickets = Vec<(String, Vec<u8>)>;

/// Each ticket's ID and its 27 cells, from the library.
pub fn tickets(series: u64, start: u32, count: u32) -> Tickets {
    let strips = Batch::new(Seed::new(series).unwrap(), start, count)
        .unwrap()
        .strips();
    strips
        .flat_map(|strip| {
            Vec::from_iter(
                strip
                    .tickets()
                    .map(|(id, ticket)| (id.to_string(), ticket.rows().concat())),
            )
        })
        .collect()
}

/// Long enough to span several of the writer's chunks, and the change in the IDs' width.
fn written(format: &str) -> String {
    User::new()
        .run(&format!(
            "strips --series 7 --start 900 --count 200 --format {format}"
        ))
        .ok()
}

#[test]
fn json_and_json_lines_hold_the_series() {
    let expected: Vec<Value> = (900..)
        .zip(tickets(7, 900, 200).chunks(6))
        .map(|(strip, six)| {
            let six: Vec<Value> = six
                .iter()
                .map(|(id, cells)| json!({ "id": id, "rows": Vec::from_iter(cells.chunks(9)) }))
                .collect();
            json!({ "series": 7, "strip": strip, "tickets": six })
        })
        .collect();
    assert_eq!(
        serde_json::from_str::<Vec<Value>>(&written("json")).unwrap(),
        expected
    );
    assert_eq!(
        Vec::from_iter(
            written("jsonl")
                .lines()
                .map(|line| line.parse::<Value>().unwrap())
        ),
        expected
    );
    assert!(User::new().run("strips --series 7 --format jsonl").ok().starts_with(r#"{"series":7,"strip":1,"tickets":[{"id":"000007-001-1-70","rows":[[4,0,26,36,0,53,0,0,82],[7,"#));
}

#[test]
fn csv_has_a_line_for_each_row_of_a_ticket() {
    let text = written("csv");
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    assert_eq!(
        Vec::from_iter(reader.headers().unwrap()).join(" "),
        "series strip ticket id row c1 c2 c3 c4 c5 c6 c7 c8 c9"
    );
    let read: Vec<(u32, usize, usize, String, usize, Vec<u8>)> =
        reader.deserialize().map(Result::unwrap).collect();
    let expected = tickets(7, 900, 200)
        .into_iter()
        .enumerate()
        .flat_map(|(index, (id, cells))| {
            (0..3).map(move |row| {
                (
                    7,
                    900 + index / 6,
                    index % 6 + 1,
                    id.clone(),
                    row + 1,
                    cells[row * 9..][..9].to_vec(),
                )
            })
        });
    assert_eq!(read, Vec::from_iter(expected));
}

#[test]
fn text_has_each_ticket_under_its_id() {
    let text = written("text");
    let ticket = |block: &str| {
        let rows = block.lines().filter(|line| line.starts_with('|'));
        let cells = rows
            .flat_map(|row| row.split('|').skip(1).take(9))
            .map(|cell| cell.trim().parse().unwrap_or(0));
        (block.lines().next().unwrap().to_owned(), cells.collect())
    };
    assert_eq!(
        text.split("Ticket ")
            .skip(1)
            .map(ticket)
            .collect::<Tickets>(),
        tickets(7, 900, 200)
    );
}

#[test]
fn a_random_series_is_shown_and_can_be_had_again() {
    let user = User::new();
    let text = user.run("strips").ok();
    let series = text
        .strip_prefix("Series ")
        .unwrap()
        .split_once(", strip 1\n")
        .unwrap()
        .0;
    assert_eq!((series.len(), text.matches("Ticket").count()), (6, 6));
    assert_eq!(user.run(&format!("strips --series {series}")).ok(), text);
}

#[test]
fn too_many_are_refused_before_any_output() {
    let user = User::new();
    user.run("strips --start 9999999 --count 3 -o x")
        .refused("ask for 2 at most");
    user.run("strips --count 0").refused("0 is out of range");
    user.run("strips --series 7 --start 9999999 --count 3 --distinct-layouts -o x")
        .refused("only 2 strips");
    user.run("strips -o nowhere/x")
        .refused("there is no folder nowhere");
    assert_eq!(user.files(), [""; 0]);
}

#[test]
fn distinct_layouts_counts_the_strips_kept() {
    let text = User::new()
        .run("strips --series 7 --count 3000 --distinct-layouts --format csv")
        .ok();
    let rows: Vec<Vec<bool>> = text
        .lines()
        .skip(1)
        .map(|line| line.split(',').skip(5).map(|cell| cell == "0").collect())
        .collect();
    assert_eq!(
        (
            rows.len(),
            rows.chunks(3)
                .collect::<std::collections::HashSet<_>>()
                .len()
        ),
        (54_000, 18_000)
    );
}

#[test]
fn a_file_holds_what_would_be_printed() {
    let user = User::new();
    fs::write(user.path("out.csv"), "old").unwrap();
    assert_eq!(
        user.run("strips --series 7 --start 900 --count 200 --format csv -o out.csv")
            .ok(),
        ""
    );
    assert_eq!(
        (
            fs::read_to_string(user.path("out.csv")).unwrap(),
            user.files().len()
        ),
        (written("csv"), 1)
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_or_a_full_disk_leaves_the_old_file_and_no_other() {
    let user = User::new();
    fs::write(user.path("out"), "old").unwrap();
    let mut interrupted = user.open("strips --count 10000000 -o out");
    assert!(
        interrupted
            .sees("of 10,000,000 strips")
            .send("\x03")
            .end()
            .signal()
            .is_some()
    );
    for command in ["strips --count 5000", "print --count 5000 --force"] {
        let script = format!("ulimit -f 100; exec \"$0\" {command} -o out");
        let mut full = crate::pty::Pty::spawn(user.command("sh", &["-c", &script, crate::BINGO]));
        assert_eq!(full.sees("cannot write out").end().exit_code(), 1);
    }
    assert_eq!(
        (fs::read(user.path("out")).unwrap(), user.files().len()),
        (b"old".to_vec(), 1)
    );
}

#[cfg(target_os = "linux")]
#[test]
fn under_nohup_a_hangup_does_not_stop_a_file() {
    let user = User::new();
    let script = "trap '' HUP; exec \"$0\" strips --count 10000000 -o out";
    let mut pty = crate::pty::Pty::spawn(user.command("sh", &["-c", script, crate::BINGO]));
    let status = pty
        .sees("of 10,000,000 strips")
        .signal("HUP")
        .signal("TERM")
        .end();
    assert!(
        status.signal().unwrap().starts_with("Terminated"),
        "{status}"
    );
}
