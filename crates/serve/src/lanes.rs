//! Keeps slow questions from holding up quick ones.

use anyhow::Result;
use axum::http::StatusCode;
use tokio::runtime::Handle;
use tokio::sync::Semaphore;

use crate::refusal::Refusal;

const MOST_RUNNING: usize = 2;
pub const MOST_WAITING: usize = 64;

pub struct SlowLane {
    running: Semaphore,
    waiting: Semaphore,
}

impl SlowLane {
    pub fn new() -> Self {
        Self { running: Semaphore::new(MOST_RUNNING), waiting: Semaphore::new(MOST_WAITING) }
    }

    /// Waits for a turn. The work gets threads of its own, which leaves rayon's to quick questions.
    /// Work that needs much memory runs `alone`.
    pub fn run<T: Send>(&self, alone: bool, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let _place = self.waiting.try_acquire().map_err(|_| {
            Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "too many slow questions wait; try again")
        })?;
        let _turn = Handle::current().block_on(self.running.acquire_many(if alone {
            MOST_RUNNING as u32
        } else {
            1
        }))?;
        let threads = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
        threads.build()?.install(work)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::RwLock;
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn a_full_lane_refuses_more_and_leaves_rayon_free() {
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        let (lane, gate, (say, heard)) = (SlowLane::new(), RwLock::new(()), channel());
        let closed = gate.write().unwrap();
        // It holds up every thread that rayon gives it.
        let slow = || {
            say.send("started").unwrap();
            rayon::broadcast(|_| drop(gate.read()));
            Ok(())
        };
        std::thread::scope(|scope| {
            for _ in 0..=MOST_WAITING {
                scope.spawn(|| {
                    let _inside = runtime.enter();
                    say.send(if lane.run(false, slow).is_ok() { "answered" } else { "refused" })
                        .unwrap();
                });
            }
            let mut first: Vec<_> = heard.iter().take(MOST_RUNNING + 1).collect();
            let quick = rayon::join(|| 1, || 2);
            drop(closed);
            first.sort_unstable();
            assert_eq!((first, quick), (vec!["refused", "started", "started"], (1, 2)));
        });
        assert_eq!(heard.try_iter().filter(|&event| event == "answered").count(), MOST_WAITING);
    }
}
