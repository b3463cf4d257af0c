//! `generate` reads JSON Lines and tables as they come, and other JSON in one piece.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use serde_json::Value;

use crate::desk::Desk;
use crate::model_commands::lines;

const CARD: &str = r#"{"name": "Log", "type": "Minion", "cost": 1, "attack": 1, "health": 2}"#;

#[test]
fn each_result_comes_before_the_next_card_is_sent() {
    converse(CARD, ["", "\n", "{\"name\": oops}\n", ""], "<stdin>:4: ");
}

#[test]
fn a_table_is_read_as_it_comes_too() {
    let before = ["Name;Type;Mana;ATK;HP\r\n", "\r\n", "Oops;Spell;many\r\n", ""];
    converse("Log;Minion;1;1;2\r", before, "<stdin>:5: cost");
}

/// Sends the card four times, each after some other text, of which the third is a bad card.
fn converse(card: &str, before: [&str; 4], error: &str) {
    let desk = Desk::new();
    let mut command = desk.command("generate --json --backend cpu --rounds 1");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, results) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(output).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    for (before, index) in before.into_iter().zip([0, 1, 3, 4]) {
        writeln!(input, "{before}{card}").unwrap();
        // The limit only ends a test that would hang.
        let line = results.recv_timeout(Duration::from_secs(300)).unwrap();
        assert_eq!(serde_json::from_str::<Value>(&line).unwrap()["index"], index);
    }
    drop(input);
    let end = child.wait_with_output().unwrap();
    let errors = String::from_utf8(end.stderr).unwrap();
    assert_eq!(end.status.code(), Some(2));
    assert!(errors.contains(error) && !errors.contains("cards"), "{errors}");
}

#[test]
fn a_line_that_is_a_whole_object_does_not_cut_what_holds_it() {
    let desk = Desk::new();
    let cut_short = &CARD[..CARD.len() - 2];
    let nested = CARD.replace('}', ", \"notes\": [\n{\"a\": 1}\n]}");
    let wide = format!("\u{feff}{CARD}\n{CARD}\n");
    for (contents, indices, error) in [
        (format!("[\n{CARD},\n{CARD}\n]\n").into_bytes(), vec![0, 1], None),
        (format!("{nested}\n{CARD}").into_bytes(), vec![0, 1], None),
        (wide.encode_utf16().flat_map(u16::to_le_bytes).collect(), vec![0, 1], None),
        (
            format!("{CARD}\n{cut_short}\n{CARD}\n{CARD}").into_bytes(),
            vec![0, 2, 3],
            Some("set:2: "),
        ),
    ] {
        let run = desk.write("set", contents).run("generate set --json --backend cpu --rounds 1");
        let found: Vec<_> = lines(&run.out).iter().map(|l| l["index"].as_u64().unwrap()).collect();
        assert_eq!(found, indices, "{}", run.err);
        assert_eq!(run.err.matches("error: ").count(), usize::from(error.is_some()), "{}", run.err);
        assert!(run.err.contains(error.unwrap_or_default()), "{}", run.err);
    }
}
