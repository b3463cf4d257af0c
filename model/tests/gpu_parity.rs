//! The fused kernels against the CPU and against Burn on wgpu, and the choice between backends.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use card::{Card, Fields};
use futures::executor::block_on;
use messages::{BackendChoice, BackendInfo};
use model::{Backend, Config, Finding, Gpu, Search, Weights, Writer};
use repair::{Candidate, Feedback, GenerateRequest};
use report::Failure;

const SHIPPED: &[u8] = include_bytes!("../../public/default.weights");
/// The most by which two engines may differ in a score.
const TOLERANCE: f32 = 1e-3;
/// Short and unlikely: a likely program scores near 0 on any engine.
const WRONG: &str = "Windfury, Deathrattle(Freeze(enemy_hero))";
/// What a first round might have written.
const NO_TAUNT: &str = "Rush";

fn program(card: &Card, abilities: &str) -> String {
    card.design(rules::parse(abilities).unwrap()).source("ReefMender")
}

fn card(text: &str) -> Card {
    let [name, kind, cost, attack, health] =
        ["Reef Mender", "Minion", "3", "2", "4"].map(String::from);
    Fields { name, kind, cost, attack, health, text: text.into(), ..Fields::default() }
        .validate()
        .unwrap()
}

/// A first round, and a repair, which uses all five modules.
fn requests(text: &str) -> [GenerateRequest; 2] {
    let first = GenerateRequest::new(card(text));
    let failure = Failure::new("AssertionError", "the minion lacks taunt");
    let feedback = Some(Feedback::new(program(&first.card, NO_TAUNT), failure));
    [first.clone(), GenerateRequest { feedback, ..first }]
}

fn search(writer: &Writer, request: &GenerateRequest, search: Search) -> Vec<Candidate> {
    let found = block_on(writer.search(request, search, &mut |_| {})).unwrap();
    assert!(!found.is_empty());
    found
}

fn assert_same(ours: &[Candidate], theirs: &[Candidate]) {
    let codes = |found: &[Candidate]| found.iter().map(|c| c.code.clone()).collect::<Vec<_>>();
    assert_eq!(codes(ours), codes(theirs));
    for (ours, theirs) in ours.iter().zip(theirs) {
        assert!((ours.score - theirs.score).abs() < TOLERANCE, "{ours:?} and {theirs:?}");
    }
}

fn assert_same_score(ours: &Writer, theirs: &Writer, request: &GenerateRequest) {
    let wrong = program(&request.card, WRONG);
    let example = ours
        .vocabulary()
        .example_from_source(&request.card, request.feedback.as_ref(), &wrong)
        .unwrap();
    let [ours, theirs] = [ours, theirs].map(|w| block_on(w.log_probability(&example)).unwrap());
    assert!(ours < -5.0 && (ours - theirs).abs() < TOLERANCE, "{ours} and {theirs}");
}

/// A writer that has moved to the CPU would agree with it for nothing.
fn assert_fused(writer: &Writer) {
    assert!(matches!(writer.backend(), BackendInfo::Gpu { .. }), "{:?}", writer.backend());
    assert!(block_on(writer.gpu_counts()).is_some_and(|counts| counts.steps > 0));
}

fn or_skip<T>(opened: Result<T, impl std::fmt::Display>) -> Option<T> {
    let skip = |error: &_| {
        assert!(std::env::var_os("CODEGEN_TEST_REQUIRE_GPU").is_none(), "{error}");
        eprintln!("skipped: {error}");
    };
    opened.inspect_err(skip).ok()
}

/// A device of its own, with no features and WebGPU's default limits.
fn plain_gpu() -> Option<Gpu> {
    let instance = wgpu::Instance::default();
    let adapter = or_skip(block_on(instance.request_adapter(&Default::default())))?;
    let (device, queue) = or_skip(block_on(adapter.request_device(&Default::default())))?;
    Some(Gpu::new(&adapter, device, queue))
}

/// One test, as Burn's device can be opened once in a process, and this ends by destroying it.
#[test]
fn three_engines_agree_and_a_lost_device_loses_nothing() {
    let Some(backend) = or_skip(block_on(Backend::open(BackendChoice::Gpu))) else { return };
    let weights = Weights::from_bytes(SHIPPED).unwrap();
    let cpu = Writer::new(&weights, &Backend::cpu());
    let (fused, burn) = (Writer::new(&weights, &backend), Writer::reference(&weights, &backend));
    // Burn takes hundreds of dispatches a step, so it gets the shortest program and one beam.
    let greedy = Search { beam: 1, ..Search::default() };
    for request in requests("Taunt") {
        let expected = search(&cpu, &request, greedy);
        for writer in [&fused, &burn] {
            assert_same(&search(writer, &request, greedy), &expected);
            assert_same_score(writer, &cpu, &request);
        }
    }
    assert_fused(&fused);
    drop(burn);

    static MOVES: AtomicUsize = AtomicUsize::new(0);
    let fused = block_on(backend.writer(&weights)).on_move(|_| {
        MOVES.fetch_add(1, Ordering::Relaxed);
    });
    assert_fused(&fused);
    for request in requests("Battlecry: Draw a card.") {
        let mut drafts = 0;
        let mut destroy = |_: &str| {
            drafts += 1;
            if drafts == 3 {
                backend.gpu().unwrap().device().destroy();
            }
        };
        let found = block_on(fused.search(&request, Search::default(), &mut destroy)).unwrap();
        assert_eq!(found, search(&cpu, &request, Search::default()));
    }
    assert!(matches!(fused.backend(), BackendInfo::Cpu { reason } if reason.contains("lost")));
    assert_eq!(MOVES.load(Ordering::Relaxed), 1);
}

#[test]
fn whole_beams_agree_in_two_dispatches_and_one_readback_a_step() {
    let Some(gpu) = plain_gpu() else { return };
    let weights = Weights::from_bytes(SHIPPED).unwrap();
    let (cpu, fused) =
        (Writer::new(&weights, &Backend::cpu()), Writer::fused(&weights, &gpu).unwrap());
    let Config { nl_blocks, test_blocks, code_blocks, .. } = *weights.config();
    let encoders = [1 + 2 * nl_blocks, 3 + 2 * (nl_blocks + test_blocks + code_blocks)];
    let searches =
        [Search { beam: Search::WIDEST_BEAM, ..Search::default() }, Search::wanting(2, 0)];
    for ((request, wide), encoders) in requests("Taunt").iter().zip(searches).zip(encoders) {
        let before = block_on(fused.gpu_counts()).unwrap();
        assert_same(&search(&fused, request, wide), &search(&cpu, request, wide));
        let used = block_on(fused.gpu_counts()).unwrap() - before;
        assert_eq!((used.dispatches, used.readbacks), (encoders + 2 * used.steps, used.steps));
    }
    assert_fused(&fused);
}

/// With the workgroups that hardware gets, which share sums out in ways that small ones do not.
#[test]
fn every_preset_and_ablation_agrees_with_the_cpu() {
    let Some(gpu) = plain_gpu().map(Gpu::with_hardware_threads) else { return };
    let vocabulary = Weights::from_bytes(SHIPPED).unwrap().vocabulary().clone();
    let ablations =
        [Config { test_blocks: 0, ..Config::TINY }, Config { code_blocks: 0, ..Config::TINY }];
    for config in [Config::TINY, Config::BASE, Config::PAPER].into_iter().chain(ablations) {
        let weights = Weights::random(config, vocabulary.clone(), 1);
        let fused = Writer::fused(&weights, &gpu).unwrap();
        let [_, repair] = requests("Draw 2 cards.");
        assert_same_score(&fused, &Writer::new(&weights, &Backend::cpu()), &repair);
        assert_fused(&fused);
    }
    let odd = Weights::random(Config { width: 18, ..Config::TINY }, vocabulary, 1);
    assert!(Writer::fused(&odd, &gpu).unwrap_err().to_string().contains("multiples of four"));
}

#[test]
fn the_longest_card_fits() {
    let Some(gpu) = plain_gpu().map(Gpu::with_hardware_threads) else { return };
    let vocabulary = Weights::from_bytes(SHIPPED).unwrap().vocabulary().clone();
    let weights = Weights::random(Config::TINY, vocabulary, 2);
    let fused = Writer::fused(&weights, &gpu).unwrap();
    let [request, _] = requests(&"1+".repeat(card::MAX_TEXT_CHARS / 2));
    assert_same_score(&fused, &Writer::new(&weights, &Backend::cpu()), &request);
    assert_fused(&fused);
}

#[test]
fn auto_takes_hardware_unless_it_is_more_than_twice_as_slow() {
    let timed = |gpu, cpu| Finding::Timed {
        gpu: Duration::from_millis(gpu),
        cpu: Duration::from_millis(cpu),
    };
    for (finding, takes_gpu, reason) in [
        (Finding::NoAdapter, false, "no graphics adapter"),
        (Finding::SoftwareAdapter, false, "software"),
        (timed(3, 10), true, "3 ms on the GPU and 10 ms on the CPU"),
        (timed(20, 10), true, "20 ms on the GPU"),
        (timed(21, 10), false, "21 ms on the GPU"),
    ] {
        assert_eq!(finding.favours_gpu(), takes_gpu, "{finding:?}");
        assert!(finding.reason().contains(reason), "{}", finding.reason());
    }
}
