use bingo::{Batch, Seed};
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::testing::seeded;
use crate::text::joined;
use crate::tickets::HallRules;

/// A ticket's rows, each cell as the file has it.
type Written = Vec<Vec<String>>;

/// One way to write tickets. With `{n}` for a ticket's number from 901, `{i}` from 1, and `{r}` for a row's from 1.
#[derive(Clone, Debug)]
struct Form {
    file: [&'static str; 3],
    ticket: [&'static str; 3],
    row: [&'static str; 3],
    blanks: &'static [&'static str],
    is_named: bool,
}

const ANY_BLANK: &[&str] = &["0", "_", "-", "--", ".", "x", "null", "00"];
const OR_EMPTY: &[&str] = &["", " ", "0", "-", "X"];
const JSON_BLANK: &[&str] = &["0", "null", "\"\"", "\"x\"", "\"--\""];

/// Each list of three is what opens, what parts and what closes.
#[rustfmt::skip]
fn forms() -> Vec<Form> {
    let form = |file, ticket, row, blanks, is_named| Form { file, ticket, row, blanks, is_named };
    vec![
        form(["", "\n", ""], ["", "\n", "\n"], ["", " ", ""], ANY_BLANK, false),
        form(["My tickets\r\n\r\n", "\r\n", "\r\n"], ["", "\r\n", ""], ["  ", "\t", ""], ANY_BLANK, false),
        form(["", "\r", ""], ["", "\r\r", "\r"], ["", "  ", ""], ANY_BLANK, false),
        form(["", "", ""], ["Ticket #{n}\n+---+\n", "\n+---+\n", "\n+---+\n"], ["| ", " | ", " |"], OR_EMPTY, true),
        form(["", "", ""], ["╭ {n} ──╮\n", "\n", "\n╰──╯\n"], ["│ ", "  ", " │"], ANY_BLANK, true),
        form(["", "\n", ""], ["", "\n", "\n"], ["[", "][", "]"], OR_EMPTY, false),
        form(["", "\n", ""], ["Card {n}:\n", "\n", "\n"], ["[", "][", "]"], OR_EMPTY, true),
        form(["", "\n", ""], ["", "\n", ""], ["", ",", ""], OR_EMPTY, false),
        form(["", "\n", ""], ["", "\n", ""], ["\"", "\";\"", "\";"], OR_EMPTY, false),
        form(["", "\n", ""], ["", "\n", ""], ["{n},{r},", ",", ",paid"], OR_EMPTY, true),
        form(["", "\n", ""], ["", "\n", ""], ["Row {r}: ", " ", ""], ANY_BLANK, false),
        form(["", "\n", ""], ["T{n}", "\n", ""], [",", ",", ""], OR_EMPTY, true),
        form(["", "\n", ""], ["", "\n", ""], ["", ",", ",{r}"], OR_EMPTY, false),
        form(["", "\n", ""], ["{i},", ",", ""], ["", ",", ""], OR_EMPTY, false),
        form(["", "\n", ""], ["", "\n", ""], ["{i},{r},", ",", ""], OR_EMPTY, false),
        form(["", "\n", ""], ["Ticket{id={n}, rows=[", ", ", "]}"], ["[np.int64(", "), np.int64(", ")]"], &["0"], true),
        form(["", "\n", ""], ["T{n},", ",", ""], ["", ",", ""], OR_EMPTY, true),
        form(["", "\n", ""], ["Ticket {n}: [", ", ", "]"], ["[", ", ", "]"], &["None", "'_'", "0"], true),
        form(["tickets = [", ", ", "]"], ["(", ", ", ")"], ["(", ", ", ")"], &["None", "''"], false),
        form(["[", "\n\n ", "]"], ["[", "\n  ", "]"], ["[ ", " ", "]"], &["0"], false),
        form(["[", ",", "]"], ["[", ",", "]"], ["[", ",", "]"], JSON_BLANK, false),
        form(["[", ",", "]"], ["", ",", ""], ["", ",", ""], JSON_BLANK, false),
        form(["", "\n", "\n"], ["", "\n", ""], ["[", ", ", "]"], JSON_BLANK, false),
        form(["{", ",", "}"], ["\"A{n}\":[", ",", "]"], ["[\"", "\",\"", "\"]"], OR_EMPTY, true),
        form(["{\"size\":[3,9],\"called\":[1,2,3,4,5],\"tickets\":[", ",", "]}"], ["{\"price\":5,", ",", ",\"Serial\":{n}}"], ["\"row{r}\":[", ",", "]"], JSON_BLANK, true),
        form(["", "\n", ""], ["{\"id\":\"{n}\",\"grid\":[", ",", "]}"], ["[{\"value\":", "},{\"value\":", "}]"], JSON_BLANK, true),
    ]
}

fn write(tickets: &[Written], form: &Form) -> String {
    let wrap = |[open, between, close]: [&str; 3], parts: Vec<String>| {
        format!("{open}{}{close}", parts.join(between))
    };
    let row = |(number, cells): (u32, &Vec<String>)| {
        wrap(form.row, cells.clone()).replace("{r}", &number.to_string())
    };
    let ticket = |(number, rows): (u32, &Written)| {
        wrap(form.ticket, (1..).zip(rows).map(row).collect())
            .replace("{n}", &number.to_string())
            .replace("{i}", &(number - 900).to_string())
    };
    wrap(form.file, (901..).zip(tickets).map(ticket).collect())
}

/// Some tickets of a series, and a file of them in one of the forms.
fn files() -> impl Strategy<Value = (Vec<Vec<u8>>, Form, String)> {
    let rules = select(vec![HallRules::Ninety, HallRules::SeventyFive]);
    (
        rules,
        0..1_000_u64,
        prop_oneof![1..4_usize, 1..80_usize],
        select(forms()),
        any::<prop::sample::Index>(),
        select(vec!["FREE", "Gratis", "★", "0"]),
    )
        .prop_map(|(rules, series, count, form, blank, centre)| {
            let faces = rules
                .strips(Batch::new(Seed::new(series).unwrap(), 1, 14).unwrap())
                .flatten()
                .take(count);
            let tickets: Vec<Vec<Vec<u8>>> = faces
                .map(|(_, face)| face.rows().map(<[u8]>::to_vec).collect())
                .collect();
            let cell = |&number: &u8| match number {
                0 if rules == HallRules::Ninety => (*blank.get(form.blanks)).to_owned(),
                0 if form.blanks == JSON_BLANK => format!("\"{centre}\""),
                0 => centre.to_owned(),
                number => number.to_string(),
            };
            let written: Vec<Written> = tickets
                .iter()
                .map(|rows| {
                    rows.iter()
                        .map(|row| row.iter().map(cell).collect())
                        .collect()
                })
                .collect();
            (
                tickets.iter().map(|rows| rows.concat()).collect(),
                form.clone(),
                write(&written, &form),
            )
        })
}

fn cells(file: &TicketFile) -> Vec<Vec<u8>> {
    let length = |kind| if kind == Kind::Card { 25 } else { 27 };
    file.tickets()
        .iter()
        .map(|ticket| ticket.cells[..length(ticket.kind)].to_vec())
        .collect()
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn tickets_in_any_form_read_back((tickets, form, text) in files(), as_utf16: bool) {
        let bytes = if as_utf16 { format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect() } else { text.clone().into_bytes() };
        let file = read(&bytes[..]).map_err(|error| TestCaseError::fail(format!("{error} in\n{text}")))?;
        prop_assert_eq!(cells(&file), tickets, "{}", text);
        if form.is_named {
            let last = file.tickets().len() - 1;
            prop_assert!(file.name(last).is_some_and(|name| name.contains(&(901 + last).to_string())), "{:?} in\n{}", file.name(last), text);
        }
    }

    #[test]
    fn a_damaged_file_never_panics((_, _, text) in files(), edits in prop::collection::vec((any::<prop::sample::Index>(), 0..40_usize, "[\\[\\]{}(),:;|\"\n\r\t 0-9x│é-]{0,6}"), 1..6)) {
        let mut bytes = text.into_bytes();
        for (at, cut, insert) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + cut), insert.bytes());
        }
        match read(&bytes[..]) {
            Ok(file) => prop_assert!(crate::audit::audit(&file).report.ends_with(" invalid\n")),
            Err(cause) => prop_assert!(cause.0.contains(':'), "{}", cause),
        }
    }
}

const ROWS: [&str; 3] = [
    "4,0,26,36,0,53,0,0,82",
    "7,10,0,38,40,0,0,73,0",
    "0,11,29,0,49,0,65,76,0",
];

#[test]
fn rows_and_columns_go_where_their_labels_say() {
    let [top, middle, bottom] = ROWS;
    let plain = cells(&read(ROWS.join("\n").as_bytes()).unwrap());
    for text in [
        format!(r#"{{"bottom":[{bottom}],"middle":[{middle}],"top":[{top}]}}"#),
        format!(
            r#"[{{"row":3,"cells":[{bottom}]}},{{"row":1,"cells":[{top}]}},{{"row":2,"cells":[{middle}]}}]"#
        ),
        format!(
            r#"{{"numbers":[4,7,10,11,26,29,36,38,40,49,53,65,73,76,82],"rows":["{top}","{middle}","{bottom}"]}}"#
        ),
        format!(
            "id,row,{}\nA,2,{middle}\nA,1,{top}\nA,3,{bottom}",
            joined((1..=9).map(|n| format!("c{n}")), ",")
        ),
        format!(",0,1,2,3,4,5,6,7,8\n0,{top}\n1,{middle}\n2,{bottom}"),
    ] {
        assert_eq!(cells(&read(text.as_bytes()).unwrap()), plain, "{text}");
    }
    let card = r#"{"B":[1,2,3,4,5],"G":[46,47,48,49,50],"I":[16,17,18,19,20],"N":[31,32,34,35],"O":[61,62,63,64,65]}"#;
    assert_eq!(
        cells(&read(card.as_bytes()).unwrap())[0][10..15],
        [3, 18, 0, 48, 63]
    );
}

#[test]
fn what_cannot_be_read_for_certain_is_refused_with_its_line() {
    let [top, middle, bottom] = ROWS;
    let ticket = ROWS.join("\n");
    for (text, cause) in [
        (String::new(), "it has no tickets"),
        ("PK\x03\x04\0\0x".to_owned(), "it is not a text file"),
        (
            format!("{top}\n{middle}\n\n{ticket}"),
            "line 3: a ticket ends after 2 rows",
        ),
        (
            format!("{ticket}\n{top}\n"),
            "line 4: a ticket ends after 1 row",
        ),
        (
            ticket.replace("38,", ""),
            "line 2: it has 8 cells, where the other lines have 9",
        ),
        (ticket.replace("38,", "38,39,"), "line 2: it has 10 cells"),
        (
            ticket.replace("38", "3B"),
            "line 2: it has 5 cells, where the other lines have 9: \"3B\" is neither",
        ),
        (
            format!("{top},1\n{middle},5\n{bottom},2"),
            "line 1: it has 10 cells",
        ),
        (
            format!("A,{top}\nA,{middle}\nB,{top}\nB,{middle}\nB,{bottom}\nC,{top}"),
            "line 3: another ticket starts",
        ),
        (
            format!(
                "ticket,row,{}\n1,1,4,0,26,36,0,53,0,0",
                joined((1..=8).map(|n| format!("c{n}")), ",")
            ),
            "line 2: it has 10 cells",
        ),
        (
            ROWS.map(|row| {
                format!(
                    "{row},{}",
                    ["1,0,20,30,0,50,0,0,80,", "2,0,21,31,0,51,0,0,81,"]
                        .concat()
                        .trim_end_matches(',')
                )
            })
            .join("\n"),
            "its tickets stand three abreast",
        ),
        (
            "[[1,2,3,4,5],[16,17,18,19,20],[31,32,0,34,35],[46,47,48,49,50],[61,62,63,64,65]]"
                .to_owned(),
            "its cards come column by column",
        ),
        (
            "O,G,N,I,B\n61,46,31,16,1".to_owned(),
            "line 2: the headings above it are out of order",
        ),
        (format!("[[{top}],\n[{middle}]]"), "line 2, character"),
        (
            format!("{{\"a\":[{top},{middle},{bottom}],\n\"b\":[{top},{middle},1,0,0]}}"),
            "line 2, character",
        ),
        (
            format!("{{\"rows\":[[{top}],\n[{middle}],"),
            "line 2, character",
        ),
        (
            format!("[{}]", ["[1,2,0]"; 9].join(",")),
            "line 1, character",
        ),
        (
            format!("{}{}", "[".repeat(5_000), "]".repeat(5_000)),
            "line 1, character",
        ),
    ] {
        let refusal = read(text.as_bytes()).unwrap_err().0;
        assert!(refusal.starts_with(cause), "{refusal}\n{text}");
    }
}

#[test]
fn an_id_under_its_ticket_is_that_ticket_s() {
    let ticket = ROWS.join("\n");
    let file =
        read(format!("{ticket}\nSerial: A101\n\n{ticket}\nSerial: A102\n").as_bytes()).unwrap();
    assert_eq!(
        [file.name(0).unwrap(), file.name(1).unwrap()],
        ["A101", "A102"]
    );
}
