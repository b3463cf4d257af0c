//! The `test` and `data` commands.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use crate::desk::{CARD, Desk, PROGRAM};

impl Desk {
    /// The failure in the report on a program that must fail.
    fn failure(&self, program: &str, options: &str) -> Value {
        let line = format!("test card.json --program wrong.py --json{options}");
        let report = self.write("wrong.py", program).run(&line).json(1);
        assert_eq!(report["verdict"], "fails");
        report["failure"].clone()
    }
}

#[test]
fn a_right_program_in_the_api_passes_only_with_a_reference() {
    let desk = Desk::new();
    let alone = desk.run("test - --program fox.py --json").json(0);
    assert_eq!((&alone["name"], &alone["verdict"]), (&"Ember Fox".into(), &"unsure".into()));
    assert!(alone["doubt"].as_str().unwrap().contains("no example or reference"));

    let windows = format!("\u{feff}{}", PROGRAM.replace("player", "owner").replace('\n', "\r\n"));
    let run =
        desk.write("mine.py", windows).run("test card.json --program mine.py --reference fox.py");
    assert_eq!(run.status, Some(0), "{}", run.err);
    assert!(run.out.starts_with("Ember Fox: matches the reference"), "{}", run.out);
}

#[test]
fn a_doubt_is_told_with_its_words_and_is_no_failure() {
    let desk = Desk::new();
    let program = "class Fox(MinionType):
    name, cost, attack, health, tribes = 'Ember Fox', 3, 2, 4, [Beast]
    abilities = [Battlecry(Damage(5, enemy_hero))]";
    desk.write("it.py", program).write("card.json", CARD.replace("hero.", "hero gleefully."));
    let run = desk.run("test - --program it.py");
    let printed = "Ember Fox: unsure (16 battles)
  This program does: Battlecry: Deal 5 damage to the enemy hero.
  Not in the program: \"gleefully\"
  Doubt: nothing in the program accounts for \"gleefully\"
";
    assert_eq!((run.status, run.out.as_str()), (Some(0), printed));
    let report = desk.run("test - --program it.py --json").json(0);
    assert_eq!((&report["verdict"], &report["unread"][0]), (&"unsure".into(), &"gleefully".into()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_tester_that_is_stopped_or_killed_is_replaced_and_no_program_is_blamed() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let desk = Desk::new();
    let mut command = desk.command("engine tester");
    let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "ready");
    let parent = format!("\nPPid:\t{}\n", engine.id());
    let card = card::read_rows(CARD.as_bytes()).next().unwrap().card.unwrap();
    // The second is more than a pipe holds.
    for (signal, padding) in [("KILL", 0), ("STOP", 100_000)] {
        let is_child = |entry: &fs::DirEntry| {
            fs::read_to_string(entry.path().join("status")).is_ok_and(|it| it.contains(&parent))
        };
        let child = fs::read_dir("/proc").unwrap().flatten().find(is_child).unwrap();
        let kill = format!("kill -{signal} {}", child.file_name().display());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());

        let card = card::Card { text: card.text.clone() + &" ".repeat(padding), ..card.clone() };
        let request = serde_json::json!({"card": card, "program": PROGRAM, "seed": 0});
        writeln!(engine.stdin.as_ref().unwrap(), "{request}").unwrap();
        let reply: Value = serde_json::from_str(&lines.next().unwrap()).unwrap();
        assert_eq!(reply["report"]["verdict"], "unsure", "{signal}: {reply}");
    }
    assert!(engine.wait().unwrap().success());
}

#[test]
fn a_wrong_program_fails_at_its_line() {
    let desk = Desk::new();
    let failure = desk.failure(&PROGRAM.replace("EnemyPlayer()", ""), " --reference fox.py");
    assert_eq!(failure["error_type"], "AssertionError");

    desk.write("typo.py", PROGRAM.replace("return Minion", "return Minoin"));
    let run = desk.run("test card.json --program typo.py");
    assert_eq!(run.status, Some(1));
    assert!(run.out.contains("NameError") && run.out.contains("typo.py:6: "), "{}", run.out);
}

#[test]
fn an_unsupported_card_is_named() {
    let desk = Desk::new();
    desk.write("card.json", CARD.replace("Beast", "Naga"));
    let report = desk.run("test card.json --program fox.py --json").json(1);
    assert_eq!(report["verdict"], "unsupported");
    assert!(report["failure"]["message"].as_str().unwrap().contains("Naga"));
}

#[test]
fn bad_input_names_file_line_and_cause() {
    let desk = Desk::new();
    let test = |card: &str| desk.write("bad.json", card).run("test bad.json --program fox.py");
    test(&format!("\n{}", CARD.replace("3,", "\"three\",")))
        .assert_refused("bad.json:2: cost must be a whole number");
    test(&CARD.replace("\"race\":", "\"race\"")).assert_refused("bad.json:2: not a JSON card");
    test("[]").assert_refused("bad.json: there is no card");
    test(&format!("{CARD}\n{CARD}")).assert_refused("holds 2 cards");

    desk.run("test card.json --program gone.py").assert_refused("cannot read gone.py");
    desk.run("test - --program -").assert_refused("standard input");
    desk.run("test card.json").assert_refused("--program");
    desk.write("broken.py", "class (")
        .run("test card.json --program fox.py --reference broken.py")
        .assert_refused("broken.py");
}

#[test]
fn endless_and_greedy_programs_fail() {
    let desk = Desk::new();
    for (program, error_type) in crate::desk::hazards() {
        assert_eq!(desk.failure(&program, "")["error_type"], error_type, "{program}");
    }
}

#[test]
fn the_test_after_a_crash_works() {
    let desk = Desk::new();
    let card = "Moth NAME_END 1 ATK_END 1 DEF_END 1 COST_END -1 DUR_END Minion TYPE_END \
        Neutral PLAYER_CLS_END NIL RACE_END Common RARITY_END NIL\n";
    let sound = PROGRAM.replace('\n', "§");
    let fatal = sound
        .replace("EmberFox", "Greedy")
        .replace("Minion(2, 4)", "Minion(''.join(['a' * 10**5] * 10**5), 4)");
    for split in ["train", "dev", "test"] {
        desk.write(&format!("{split}_hs.in"), card.repeat(2));
        desk.write(&format!("{split}_hs.out"), format!("{fatal}\n{sound}\n"));
    }
    let run = desk.run("eval --data . --split dev --backend cpu");
    let lines: Vec<&str> = run.out.lines().collect();
    assert!(
        lines[0].contains("MemoryError: the program needs more than"),
        "{}{}",
        run.out,
        run.err
    );
    assert!(lines[1].contains("fails") && !lines[1].contains("MemoryError"), "{}", run.out);
    assert!(!run.err.contains("warning"), "{}", run.err);
}

fn benchmark() -> Option<PathBuf> {
    let folder = std::env::var_os("CODEGEN_TEST_DATA").map(PathBuf::from);
    if folder.is_none() {
        eprintln!("skipped: CODEGEN_TEST_DATA does not name the benchmark's folder");
    }
    folder.map(|folder| folder.canonicalize().unwrap())
}

/// Answers requests on loopback while `job` runs, with 404 where `answer` gives nothing.
fn serving(answer: impl Fn(&str) -> Option<Vec<u8>> + Send + 'static, job: impl FnOnce(&str)) {
    let server = Arc::new(tiny_http::Server::http("127.0.0.1:0").unwrap());
    let listener = Arc::clone(&server);
    std::thread::spawn(move || {
        for request in listener.incoming_requests() {
            let body = answer(request.url().trim_start_matches('/'));
            let status = if body.is_some() { 200 } else { 404 };
            let response = tiny_http::Response::from_data(body.unwrap_or_default());
            request.respond(response.with_status_code(status)).unwrap();
        }
    });
    job(&format!("http://{}", server.server_addr()));
    server.unblock();
}

fn assert_copied(copy: &Path, original: &Path) {
    let names: Vec<_> = fs::read_dir(copy).unwrap().map(|file| file.unwrap().file_name()).collect();
    assert_eq!(names.len(), 6, "{names:?}");
    for name in names {
        assert_eq!(fs::read(copy.join(&name)).unwrap(), fs::read(original.join(&name)).unwrap());
    }
}

#[test]
fn data_downloads_copies_and_mends() {
    let Some(original) = benchmark() else { return };
    let (desk, served) = (Desk::new(), original.clone());
    serving(
        move |name| fs::read(served.join(name)).ok(),
        |url| assert_eq!(desk.run(&format!("data --from {url}/")).err, ""),
    );
    assert_copied(&desk.path("data"), &original);

    assert_eq!(desk.run("data --from data --out copy").status, Some(0));
    let mended = desk.write("copy/dev_hs.in", "damaged").run("data --from data --out copy");
    assert_eq!(mended.out, "6 files verified in copy, 1 new\n");
    assert_copied(&desk.path("copy"), &original);

    desk.write("data/dev_hs.out", "damaged")
        .run("data --from data --out more")
        .assert_refused("dev_hs.out");
    assert!(!desk.path("more").exists());
}

#[test]
fn data_refuses_wrong_and_missing_files() {
    let desk = Desk::new();
    let refused = |url: &str, cause| desk.run(&format!("data --from {url}")).assert_refused(cause);
    serving(|_| Some(b"<html>Sign in</html>".to_vec()), |url| refused(url, "checksum"));
    serving(|_| None, |url| refused(url, "404"));
    refused("nowhere", "cannot read nowhere/");
    assert!(!desk.path("data").exists());
}
