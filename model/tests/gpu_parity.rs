//! The kernels against the CPU and against Burn on wgpu, their failures, and the choice of backend.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use card::{Card, Fields};
use futures::executor::block_on;
use messages::{BackendChoice, BackendInfo};
use model::{Backend, Config, Gpu, Search, TrialTimes, Weights, Writer};
use repair::{Candidate, Feedback, GenerateRequest, Generator};
use report::Failure;

const SHIPPED: &[u8] = include_bytes!("../../public/default.weights");
const BENCHMARK: &[u8] = include_bytes!("../../public/benchmark.weights");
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

fn spell(text: &str) -> Card {
    let [name, kind, cost] = ["Undertow", "Spell", "2"].map(String::from);
    Fields { name, kind, cost, text: text.into(), ..Fields::default() }.validate().unwrap()
}

fn exact(weights: &Weights) -> Writer {
    Writer::new(&weights.clone().in_f32(), &Backend::cpu())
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

/// Every step's best program too. Returns the readbacks.
fn assert_same_search(
    gpu: &Writer,
    cpu: &Writer,
    request: &GenerateRequest,
    size: Search,
) -> usize {
    let before = block_on(gpu.gpu_counts()).unwrap();
    let [ours, theirs] = [gpu, cpu].map(|writer| {
        let mut drafts = Vec::new();
        let found =
            block_on(writer.search(request, size, &mut |code| drafts.push(code.to_owned())));
        (found.unwrap(), drafts)
    });
    assert_fused(gpu);
    assert_eq!(ours.1, theirs.1);
    assert_same(&ours.0, &theirs.0);
    let used = block_on(gpu.gpu_counts()).unwrap() - before;
    assert_eq!(used.steps, 1 + ours.1.len(), "the CPU did the work");
    used.readbacks
}

fn assert_took_over(writer: &Writer, cause: &str) {
    let backend = writer.backend();
    let says_so = |reason: &str| reason.contains(cause) && reason.ends_with("the CPU took over");
    assert!(matches!(&backend, BackendInfo::Cpu { reason, .. } if says_so(reason)), "{backend:?}");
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
    let cpu = exact(&weights);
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
    let fused = block_on(Writer::ready(&weights, &backend)).on_move(|_| {
        MOVES.fetch_add(1, Ordering::Relaxed);
    });
    assert_fused(&fused);
    for request in requests("Battlecry: Draw a card.") {
        let mut destroy = |_: &str| backend.gpu().unwrap().device().destroy();
        let found = block_on(fused.search(&request, Search::default(), &mut destroy)).unwrap();
        assert_eq!(found[0].code, search(&cpu, &request, Search::default())[0].code);
    }
    assert_took_over(&fused, "the GPU");
    assert_eq!(MOVES.load(Ordering::Relaxed), 1);
}

#[test]
fn the_device_chooses_the_cpus_beams_and_seldom_reads_back() {
    let Some(gpu) = plain_gpu() else { return };
    let weights = Weights::from_bytes(SHIPPED).unwrap();
    let (cpu, fused) = (exact(&weights), Writer::fused(&weights, &gpu).unwrap());
    let [first, repair] = requests("Taunt");
    assert_eq!(assert_same_search(&fused, &cpu, &first, Search::default()), 1);
    assert_same_search(&fused, &cpu, &repair, Search::wanting(2, 0));
    // The device cannot tell that it has found a program which was tried, so it must be resumed.
    let tried = vec![search(&cpu, &first, Search::default()).remove(0).code];
    assert_same_search(&fused, &cpu, &GenerateRequest { tried, ..first }, Search::default());
    let long = card("Battlecry: Summon two 1/2 Kelp Crabs with Rush. Order a pizza.");
    assert!(assert_same_search(&fused, &cpu, &GenerateRequest::new(long), Search::default()) <= 3);
}

/// Untrained weights go where trained ones never would: to the deepest calls, and to odd spans.
#[test]
fn the_tables_allow_just_what_the_frontier_does() {
    let Some(gpu) = plain_gpu().map(Gpu::with_hardware_threads) else { return };
    let vocabulary = Weights::from_bytes(SHIPPED).unwrap().vocabulary().clone();
    let weights = Weights::random(Config::TINY, vocabulary, 3);
    let (cpu, fused) = (exact(&weights), Writer::fused(&weights, &gpu).unwrap());
    let size = Search { beam: 8, wanted: 40, max_actions: 26 };
    for card in
        [card("Give 2 Beasts a Ma'kai-Ro Fire Totem (Mage) 99999999999999999999"), spell("")]
    {
        assert_same_search(&fused, &cpu, &GenerateRequest::new(card), size);
    }
}

#[test]
fn expected_cards_share_their_dispatches_in_both_languages() {
    let Some(gpu) = plain_gpu() else { return };
    let cards = [spell("Draw 2 cards."), card("Charge"), spell("Deal 4 damage.")];
    let size = Search { beam: 2, ..Search::default() };
    for bytes in [SHIPPED, BENCHMARK] {
        let weights = Weights::from_bytes(bytes).unwrap();
        let (cpu, fused) = (exact(&weights), Writer::fused(&weights, &gpu).unwrap());
        block_on(fused.expect(&cards));
        let counts = cards.clone().map(|card| {
            let request = GenerateRequest::new(card);
            assert_same(&search(&fused, &request, size), &search(&cpu, &request, size));
            block_on(fused.gpu_counts()).unwrap()
        });
        assert_eq!(counts[0], counts[2]);
        assert!(counts[0].steps > counts[0].readbacks);
        assert_fused(&fused);
    }
}

#[test]
fn a_wrong_answer_or_a_panic_leaves_the_card_to_the_cpu() {
    let Some(gpu) = plain_gpu() else { return };
    let weights = Weights::from_bytes(SHIPPED).unwrap();
    let [request, _] = requests("Taunt");
    let expected = search(&exact(&weights), &request, Search::default());
    let assert_recovers = |writer: Writer, cause, on_draft: &mut dyn FnMut(&str)| {
        let found = block_on(writer.search(&request, Search::default(), on_draft)).unwrap();
        assert_eq!(found[0].code, expected[0].code);
        assert_took_over(&writer, cause);
    };
    // Until the device is watched, wgpu panics at any error.
    let broken = gpu.clone().with_patch(|source| source + "nonsense");
    assert!(Writer::fused(&weights, &broken).unwrap_err().to_string().contains("panicked"));
    let mut panics = Some(());
    let mut panic_once = |_: &str| panics.take().map_or((), |()| panic!("as a driver might"));
    assert_recovers(Writer::fused(&weights, &gpu).unwrap(), "panicked", &mut panic_once);

    let illegal = gpu.clone().with_patch(|source| source.replace("| best.column", "| COPIED"));
    assert_recovers(Writer::fused(&weights, &illegal).unwrap(), "wrong answer", &mut |_| {});
    // Legal programs with plausible scores, which only the trial can tell from right ones.
    let inexact = gpu.with_patch(|source| source.replace("EPSILON = 1e-5", "EPSILON = 1.0"));
    for (gpu, cause) in [(inexact, "wrong answer"), (broken, "failed")] {
        let writer = block_on(Writer::tried(&weights, &gpu, BackendChoice::Auto));
        assert_recovers(writer, cause, &mut |_| {});
    }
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
        assert_same_score(&fused, &exact(&weights), &repair);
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
    assert_same_score(&fused, &exact(&weights), &request);
    assert_fused(&fused);
}

#[test]
fn auto_takes_the_gpu_only_for_the_work_at_which_it_is_faster() {
    for (gpu, gpu_batch, least, reason) in [
        (3, 5, Some(1), "3 ms on the GPU and 10 ms on the CPU"),
        (11, 26, Some(2), "only sets of 2 or more"),
        (100, 115, Some(12), "only sets of 12 or more"),
        (12, 192, None, "10 ms on the CPU"),
        (900, 900, None, "10 ms on the CPU"),
    ] {
        let [cpu, gpu, gpu_batch] = [10, gpu, gpu_batch].map(Duration::from_millis);
        let times = TrialTimes { cpu, gpu, gpu_batch };
        assert_eq!(times.least_cards(), least, "{times:?}");
        assert!(times.to_string().ends_with(reason), "{times}");
    }
}
