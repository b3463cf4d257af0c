//! Work spread over threads, with results that do not depend on how many there are.

use std::sync::Mutex;

/// Maps items on several threads. Results keep the items' order, so sums are repeatable.
pub(crate) fn in_parallel<T: Send, R: Send>(
    items: impl IntoIterator<Item = T, IntoIter: Send>,
    threads: usize,
    map: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    with_workers(items, &mut vec![(); threads.max(1)], |(), item| map(item))
}

/// The same, on a thread for each worker, which `map` may use as it likes.
pub(crate) fn with_workers<W: Send, T: Send, R: Send>(
    items: impl IntoIterator<Item = T, IntoIter: Send>,
    workers: &mut [W],
    map: impl Fn(&mut W, T) -> R + Sync,
) -> Vec<R> {
    let queue = Mutex::new(items.into_iter().enumerate());
    let work = |worker: &mut W| {
        let claims = std::iter::from_fn(|| queue.lock().ok()?.next());
        claims.map(|(index, item)| (index, map(worker, item))).collect::<Vec<_>>()
    };
    let Some((ours, others)) = workers.split_first_mut() else { return Vec::new() };
    let mut results = std::thread::scope(|scope| {
        let helpers: Vec<_> = others.iter_mut().map(|other| scope.spawn(|| work(other))).collect();
        let mut results = work(ours);
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
