//! Playing the games of fair costs, a card at a time, on as many workers as there are cores.

use std::sync::Arc;

use arena::fair::{Study, Tally};
use arena_worker::Request;
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use gloo::timers::future::TimeoutFuture;
use js_sys::Date;
use leptos::prelude::*;
use rules::Design;
use ui::verdict::sentence;
use ui::workers::{Arena, Fault};
use wasm_bindgen_futures::spawn_local;

use super::{Finding, Price, Prices, Progress, SEED, key};
use crate::keep::Contender;
use crate::state::State;

/// A study has no more batches out at a time.
const MOST_WORKERS: usize = 8;
const REDRAW_MS: f64 = 250.0;
const LOOK_MS: u32 = 100;

impl Prices {
    /// Those that have a program and no whole figure.
    pub fn measure_lacking(self, state: State, cards: Vec<Contender>) {
        let works = cards.into_iter().filter_map(|it| Some((it.name, it.work?.1)));
        let lacking: Vec<_> = works.filter(|(_, program)| !self.is_known(program)).collect();
        if !lacking.is_empty() {
            self.measure(state, lacking);
        }
    }

    /// Each name and program, in place of any work in progress.
    pub(super) fn measure(self, state: State, cards: Vec<(String, String)>) {
        let work = async move {
            let cores = window().navigator().hardware_concurrency() as usize;
            let workers: Vec<_> =
                (0..cores.clamp(1, MOST_WORKERS)).map(|_| Arena::start()).collect();
            let total = cards.len();
            for (done, (name, program)) in cards.into_iter().enumerate() {
                self.progress.set(Some(Progress { name, done, total, share: 0 }));
                let key = key(&program);
                let finding = match declare(state, program).await {
                    Ok(design) => self.study(state, &workers, &design, &key).await,
                    Err(fault) => Err(sentence(&fault.to_string())),
                };
                if let Ok(price) = &finding {
                    let text = serde_json::to_string(price).expect("a price is plain data");
                    // If it is not kept, it can be measured again.
                    drop(ui::store::put_text(&key, &text));
                }
                self.found.write().insert(key, finding);
            }
            self.progress.set(None);
        };
        let (task, handle) = work.remote_handle();
        self.task.set_value(Some(handle));
        spawn_local(task);
    }

    async fn study(self, state: State, workers: &[Arena], design: &Design, key: &str) -> Finding {
        let mut study = Study::new(SEED, None);
        let price = |study: &Study| {
            let (estimate, is_whole) = (study.estimate()?, study.is_done());
            Some(Arc::new(Price { caveats: estimate.caveats(design), estimate, is_whole }))
        };
        let (mut idle, mut busy) = (Vec::from_iter(workers), FuturesUnordered::new());
        let mut drawn = Date::now();
        loop {
            give_way(state).await;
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
async fn declare(state: State, program: String) -> Result<Design, Fault> {
    give_way(state).await;
    let (tell, answer) = futures::channel::oneshot::channel();
    spawn_local(async move { drop(tell.send(state.runner.tester().declare(&program).await)) });
    answer.await.unwrap_or(Err(Fault::Garbled))
}

/// Waits while the model runs, so that it has the cores to itself.
async fn give_way(state: State) {
    while state.runner.run.phase.get_untracked().is_running() {
        TimeoutFuture::new(LOOK_MS).await;
    }
}
