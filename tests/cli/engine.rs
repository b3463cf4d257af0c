//! What the desktop app asks of the binary, and the commands that come with installing it.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

use card::{Card, Fields};
use messages::{
    Adapter, BackendChoice, BackendInfo, ModelReply, ModelRequest, TesterReply, TesterRequest,
    TreeMatch,
};
use repair::GenerateRequest;
use report::TestRequest;
use report::scene::{SceneRequest, Staging};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::desk::{Desk, PROGRAM, hazards};

struct Engine(Child, Lines<BufReader<ChildStdout>>);

impl Engine {
    fn start(desk: &Desk, part: &str) -> Self {
        let mut command = desk.command(&format!("engine {part}"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(lines.next().unwrap().unwrap(), "ready");
        Self(child, lines)
    }

    fn send(&mut self, request: &impl Serialize) {
        let line = serde_json::to_string(request).unwrap();
        writeln!(self.0.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    fn receive<T: DeserializeOwned>(&mut self) -> T {
        serde_json::from_str(&self.1.next().unwrap().unwrap()).unwrap()
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &impl Serialize) -> T {
        self.send(request);
        self.receive()
    }

    fn load(&mut self, weights: &str, backend: BackendChoice) -> ModelReply {
        self.ask(&ModelRequest::Load { weights_url: weights.to_owned(), backend })
    }

    /// Waiting closes its input.
    fn assert_ends_with_its_input(mut self) {
        assert!(self.0.wait().unwrap().success());
    }
}

fn fox() -> Card {
    let text = "Battlecry: Deal 5 damage to the enemy hero.";
    let [name, kind, cost, attack, health, race, text] =
        ["Ember Fox", "Minion", "3", "2", "4", "Beast", text].map(String::from);
    Fields { name, kind, cost, attack, health, race, text, ..Fields::default() }.validate().unwrap()
}

#[test]
fn the_model_falls_back_to_the_cpu_and_says_why() {
    let desk = Desk::new();
    let mut model = Engine::start(&desk, "model --adapter=Unplugged");
    assert!(matches!(model.ask(&"nonsense"), ModelReply::Error { .. }));
    assert!(matches!(model.load("card.json", BackendChoice::Cpu), ModelReply::Error { .. }));
    let reason = "there is no adapter “Unplugged”, so the CPU took over".to_owned();
    let backend = BackendInfo::Cpu { reason, gpu_tried: true };
    assert_eq!(model.load("default.weights", BackendChoice::Auto), ModelReply::Loaded { backend });

    let request = Box::new(GenerateRequest::new(fox()));
    assert!(matches!(model.ask(&ModelRequest::Generate { request }), ModelReply::Draft { .. }));
    let candidates = loop {
        match model.receive() {
            ModelReply::Draft { .. } => {}
            ModelReply::Done { candidates } => break candidates,
            other => panic!("{other:?}"),
        }
    };
    assert!(candidates[0].code.contains("Damage(5, enemy_hero)"), "{candidates:?}");
    assert!(matches!(
        model.load("benchmark.weights", BackendChoice::Cpu),
        ModelReply::Loaded { .. }
    ));
    model.assert_ends_with_its_input();
}

#[test]
fn the_tester_keeps_its_limits_and_outlasts_a_runaway_program() {
    let desk = Desk::new();
    let mut tester = Engine::start(&desk, "tester");
    let test = |program: &str| TestRequest {
        card: fox(),
        program: program.into(),
        reference: None,
        seed: 0,
    };
    let mut error_of = |program: &str| match tester.ask(&test(program)) {
        TesterReply::Done { report } => report.failure.map(|failure| failure.error_type),
        other => panic!("{other:?}"),
    };
    for limit in ["MemoryError", "TimeoutError"] {
        let (program, _) = hazards().into_iter().rfind(|(_, error)| error == limit).unwrap();
        assert_eq!(error_of(&program).as_deref(), Some(limit));
    }
    assert_eq!(error_of(PROGRAM), None);

    let (program, staging) = (PROGRAM.to_owned(), Staging::Telling);
    let request = Box::new(SceneRequest { card: fox(), program, staging });
    assert!(matches!(tester.ask(&TesterRequest::Scenes { request }), TesterReply::Scenes { .. }));
    let (reference, program) = ("def f(a): return a".into(), "def f(b): return b".into());
    let trees = TreeMatch { exact: false, up_to_names: true };
    let compare = TesterRequest::Compare { reference, program };
    assert_eq!(tester.ask::<TesterReply>(&compare), TesterReply::Compared { trees });
    let library = TesterRequest::Library { programs: Vec::new() };
    assert_eq!(tester.ask::<TesterReply>(&library), TesterReply::Loaded);
    tester.assert_ends_with_its_input();
}

#[test]
fn an_adapter_is_chosen_by_its_number() {
    let desk = Desk::new();
    desk.run("generate --adapter 0").assert_refused("there is no adapter “0”");
    desk.run("generate --adapter 1 --backend cpu").assert_refused("cannot be used with");
    let listed = desk.run("adapters --json");
    assert!(!listed.err.contains("XDG_RUNTIME_DIR"), "{}", listed.err);
    let adapters: Vec<Adapter> = serde_json::from_value(listed.json(0)).unwrap();
    let Some(first) = adapters.first() else {
        assert!(std::env::var_os("CODEGEN_TEST_REQUIRE_GPU").is_none(), "there is no adapter");
        return println!("skipped: there is no adapter");
    };
    assert!(desk.run("adapters").out.starts_with(&format!("1  {first}")));
    let run = desk.run("generate --adapter 1 --rounds 1");
    assert!(run.err.contains(&format!("backend: wgpu on {first}")), "{}", run.err);
    assert!(run.out.contains("Damage(5, enemy_hero)"), "{}", run.out);
}

#[test]
fn completions_offer_only_the_public_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Desk::new().run(&format!("completions {shell}")).out;
        assert!(script.contains("generate") && script.contains("adapter"), "{shell}");
        assert!(!script.contains("tester-process"), "{shell}");
    }
}
