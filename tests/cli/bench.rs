//! `codegen-test bench`.

use crate::desk::Desk;

const TAUNT: &str =
    r#"{"name": "Moss", "type": "Minion", "cost": 4, "attack": 3, "health": 5, "text": "Taunt"}"#;

#[test]
fn it_needs_no_file_and_no_adapter() {
    let desk = Desk::new();
    let report = desk.run("bench --json --backend cpu").json(0);
    assert_eq!(report["cards"], report["cpu"]["ms"].as_array().unwrap().len());
    assert!(report["cpu"]["median_ms"].as_f64().unwrap() > 0.0);
    assert!(report["gpu"].is_null() && report["parity"].is_null());
    assert!(desk.run("bench --backend cpu --cards card.json").out.contains("medians of 1\nCPU"));
}

#[test]
fn it_names_the_adapter_counts_its_work_and_checks_parity() {
    let desk = Desk::new();
    let run = desk.write("taunt.json", TAUNT).run("bench --json --cards taunt.json");
    let report = run.json(0);
    let gpu = &report["gpu"];
    if gpu.is_null() {
        assert!(std::env::var_os("CODEGEN_TEST_REQUIRE_GPU").is_none(), "{}", run.err);
        return eprintln!("skipped: {}", run.err);
    }
    let [steps, dispatches, readbacks] =
        ["steps", "dispatches", "readbacks"].map(|count| gpu[count].as_f64().unwrap());
    assert!(steps >= 2.0 && readbacks == 1.0 && dispatches > steps, "{gpu}");
    assert_eq!(gpu["set"]["same_programs"], gpu["set"]["cards"]);
    assert_ne!(gpu["adapter"].as_str().unwrap(), "");
    assert_eq!(report["parity"]["same_programs"], 2);
    assert_eq!(report["parity"]["passed"], true);
}

#[test]
fn a_bad_card_is_named() {
    let desk = Desk::new();
    desk.write("bad.json", TAUNT.replace('4', "\"four\""));
    desk.run("bench --cards bad.json").assert_refused("bad.json:1: cost");
}
