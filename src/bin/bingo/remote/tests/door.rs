//! Whoever calls and is not let in is dropped, and the invitation or the game goes on.

use super::*;

#[test]
fn junk_an_endless_line_and_a_move_before_a_welcome_are_dropped() {
    let mut host = Host::classic();
    for lines in [
        "GET / HTTP/1.0\r\n\r\n",
        "\0\u{ff}\n",
        &"x".repeat(5_000),
        &format!("{HELLO}\n{}", "[".repeat(5_000)),
        &format!("{HELLO}\n{{\"say\":{}}}\n", ready(card(2))),
        &format!(
            "{HELLO}\n{{\"say\":{{\"knock\":{{\"name\":\"{}\"}}}}}}\n",
            "x".repeat(41)
        ),
    ] {
        let mut visitor = host.call(lines);
        host.until(|_| visitor.is_dropped());
        assert!(!visitor.heard.contains("say"), "{}", visitor.heard);
        assert_eq!(host.inviter.knock(), None);
    }
    let mut bob = host.knock("Bob", "null");
    host.admit();
    host.until(|_| bob.has_heard("\"table\""));
}

#[test]
fn silent_callers_keep_nobody_out_and_are_dropped() {
    let mut host = Host::classic();
    let mut silent = Vec::from_iter((0..30).map(|_| host.call("")));
    let mut pinger = host.call(&format!("{HELLO}\n"));
    let _bob = host.knock("Bob", "null");
    host.admit();
    host.until(|_| {
        let _ = pinger.stream.write_all(b"{\"ping\":1}\n");
        std::thread::sleep(Duration::from_millis(20));
        pinger.is_dropped() && silent.iter_mut().all(RawEnd::is_dropped)
    });
}

#[test]
fn a_flood_of_knocks_is_one_question_and_three_noes_end_it() {
    let mut host = Host::classic();
    for _ in 0..3 {
        let mut first = host.knock("Cy", "null");
        host.until(|_| first.has_heard("wait"));
        let mut flood = Vec::from_iter((0..20).map(|_| host.knock("Di", "null")));
        host.until(|_| flood.iter_mut().all(RawEnd::is_dropped));
        let knock = host.inviter.knock().unwrap();
        assert_eq!(knock.name.as_str(), "Cy");
        host.inviter.decline(&knock, Instant::now());
        host.until(|_| first.is_dropped());
        // The name and the way to play are all that is given away.
        let said = Vec::from_iter(first.heard.lines().filter(|line| line.contains("say")));
        assert_eq!(
            said,
            [
                r#"{"say":{"wait":{"name":"Ann","way":"classic"}}}"#,
                r#"{"say":{"turned_away":"declined"}}"#
            ]
        );
    }
    let mut again = host.knock("Cy", "null");
    host.until(|_| again.has_heard("declined"));
    assert_eq!(
        (host.inviter.knock(), host.table().presence),
        (None, Presence::Awaited)
    );
}

#[test]
fn a_third_player_is_turned_away_with_no_question() {
    let mut host = Host::classic();
    let _bob = host.knock("Bob", "null");
    host.admit();
    let mut third = host.knock("Cy", "null");
    // This may be Bob himself, whose last link is dead, so he is to try again.
    let mut twin = host.knock("Bob", "null");
    host.until(|_| third.has_heard("full") && twin.has_heard("busy"));
    assert_eq!(
        (host.inviter.knock(), host.table().presence),
        (None, Presence::Here)
    );
}

#[test]
fn the_inviter_is_told_which_side_must_upgrade() {
    let mut host = Host::classic();
    for (version, advice) in [(1, "They need"), (3, "You need")] {
        let mut visitor = host.call(
            &HELLO
                .replace('2', &format!("{version}"))
                .replace('}', "}\n"),
        );
        host.until(|_| visitor.is_dropped());
        assert!(
            visitor.heard.starts_with(HELLO) && host.inviter.mismatch.unwrap().contains(advice)
        );
    }
}

#[test]
fn the_port_is_free_again_as_soon_as_the_invitation_ends() {
    let host = Host::classic();
    let address = host.inviter.port.listener().address().clone();
    assert!(Listener::bind(&address).is_err_and(|refusal| refusal.0.contains("is in use")));
    drop(host);
    assert!(Listener::bind(&address).is_ok());
}
