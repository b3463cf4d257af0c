//! Playing the games of fair costs, a card at a time, on as many workers as there are cores.

use std::sync::Arc;

use arena::fair::{Study, Tally};
use arena_worker::Request;
use futures::StreamExt;
use futures::stream::FuturesUnordered;
use gloo::timers::future::TimeoutFuture;
use js_sys::Date;
use leptos::prelude::*;
use rules::Design;
use ui::Fault;
use ui::Runner;
use ui::verdict::sentence;
use ui::workers::Arena;
use wasm_bindgen_futures::spawn_local;

use super::prices::{Measurement, Price, Prices, Progress, SEED, key};

/// A study has no more batches out at a time.
const MOST_WORKERS: usize = 8;
const REDRAW_MS: f64 = 250.0;
const LOOK_MS: u32 = 100;

impl Prices {
    /// Those that have no whole figure.
    pub fn measure_lacking(self, runner: Runner, mut cards: Vec<(String, String)>) {
        cards.retain(|(_, program)| !self.is_known(program));
        if !cards.is_empty() {
            self.measure(runner, cards);
        }
    }

    /// Each name and program, in place of any work in progress.
    pub fn measure(self, runner: Runner, cards: Vec<(String, String)>) {
        let work = async move {
            let cores = window().navigator().hardware_concurrency() as usize;
            let workers: Vec<_> =
                (0..cores.clamp(1, MOST_WORKERS)).map(|_| Arena::start()).collect();
            let total = cards.len();
            for (done, (name, program)) in cards.into_iter().enumerate() {
                self.progress.set(Some(Progress { name, done, total, share: 0 }));
                let key = key(&program);
                let measurement = match declare(runner, program).await {
                    Ok(design) => self.study(runner, &workers, &design, &key).await,
                    Err(fault) => Err(sentence(&fault.to_string())),
                };
                if let Ok(price) = &measurement {
                    let text = serde_json::to_string(price).expect("a price is plain data");
                    // If it is not kept, it can be measured again.
                    drop(ui::store::put_text(&key, &text));
                }
                self.found.write().insert(key, measurement);
            }
            self.progress.set(None);
        };
        self.task.start(work);
    }

    async fn study(
        self,
        runner: Runner,
        workers: &[Arena],
        design: &Design,
        key: &str,
    ) -> Measurement {
        let mut study = Study::new(SEED, None);
        let price = |study: &Study| {
            let (estimate, is_whole) = (study.estimate()?, study.is_done());
            Some(Arc::new(Price { caveats: estimate.caveats(design), estimate, is_whole }))
        };
        let (mut idle, mut busy) = (Vec::from_iter(workers), FuturesUnordered::new());
        let mut drawn = Date::now();
        loop {
            give_way(runner).await;
            while !idle.is_empty()
                && let Some(batch) = study.next_batch()
                && let Some(worker) = idle.pop()
            {
                let request = Request::Batch(design.clone(), batch);
                busy.push(async move { (worker, worker.ask::<Tally>(&request).await) });
            }
            let Some((worker, tally)) = busy.next().await else { break };
            study.record(tally.map_err(|fault| ui::explain("games", &fault))?);
            idle.push(worker);
            if Date::now() - drawn > REDRAW_MS {
                drawn = Date::now();
                self.found.write().extend(price(&study).map(|it| (key.to_owned(), Ok(it))));
                if let Some(progress) = &mut *self.progress.write() {
                    progress.share = progress.share.max((study.progress() * 100.0) as usize);
                }
            }
        }
        let cause = study.fault().unwrap_or("none was played");
        price(&study).ok_or_else(|| format!("Its games could not be finished: {cause}."))
    }
}

/// Stop must not drop the request, which would cost the workbench its tester.
async fn declare(runner: Runner, program: String) -> Result<Design, Fault> {
    give_way(runner).await;
    let (tell, answer) = futures::channel::oneshot::channel();
    spawn_local(async move { drop(tell.send(runner.tester().declare(&program).await)) });
    answer.await.unwrap_or(Err(Fault::Garbled))
}

/// Waits while the model runs, so that it has the cores to itself.
async fn give_way(runner: Runner) {
    while runner.run.phase.get_untracked().is_running() {
        TimeoutFuture::new(LOOK_MS).await;
    }
}
